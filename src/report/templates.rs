//! The built-in templates, and the referee's replacements for them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use handlebars::{Context, Handlebars, RenderError, TemplateError};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::helpers;
use crate::bundle;
use crate::input::{Problem, Problems, did_you_mean};

/// A file from a game's `templates/` folder.
pub struct Override {
    /// Its path within that folder, with `/` between the parts.
    pub path: String,
    pub text: String,
}

/// Templates by name: `templates/shared/receipt.txt.hbs` is `shared/receipt.txt`.
pub struct Templates(BTreeMap<String, Template>);

struct Template {
    text: Cow<'static, str>,
    is_overridden: bool,
    /// Compiling is slow, so each is compiled when first used, with only the partials it names.
    compiled: OnceLock<Result<Handlebars<'static>, Problem>>,
}

impl Template {
    fn new(text: Cow<'static, str>, is_overridden: bool) -> Self {
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").into()
        } else {
            text
        };
        Self {
            text,
            is_overridden,
            compiled: OnceLock::new(),
        }
    }
}

impl Templates {
    pub fn new(overrides: Vec<Override>) -> Result<Self, Problems> {
        let built_in = bundle::templates().filter_map(|(path, text)| {
            Some((
                path.strip_suffix(".hbs")?.to_owned(),
                Template::new(text.into(), false),
            ))
        });
        let mut templates = Self(built_in.collect());
        let mut problems = Problems::default();
        for Override { path, text } in &overrides {
            let lower = path.to_lowercase();
            let name = lower.strip_suffix(".hbs").unwrap_or(&lower);
            let is_partial = overrides
                .iter()
                .flat_map(|other| partials(&other.text))
                .any(|called| name == called || name.starts_with(&format!("shared/{called}.")));
            if !templates.0.contains_key(name) && !is_partial {
                let names: Vec<String> = templates
                    .0
                    .keys()
                    .map(|name| format!("{name}.hbs"))
                    .collect();
                let mend = did_you_mean(path, names.iter().map(String::as_str));
                let stray = Problem::new("this replaces no built-in template").mend(format!(
                    "{mend} (`galloper export templates` writes them all)"
                ));
                problems.extend(Problems::from(stray).in_file(format!("templates/{path}")));
            }
            templates
                .0
                .insert(name.to_owned(), Template::new(text.clone().into(), true));
        }
        problems.or(templates)
    }

    pub fn render(&self, name: &str, data: &impl Serialize) -> anyhow::Result<String> {
        Ok(self.render_all(&[name], &Context::wraps(data)?)?)
    }

    /// Every word in the tags of the built-in templates for one system and ending. Nothing if the
    /// referee has templates of his own, which may go through fields without naming them.
    pub(super) fn words(&self, system: &str, ending: &str) -> Option<FxHashSet<String>> {
        if self.0.values().any(|template| template.is_overridden) {
            return None;
        }
        let is_used = |name: &str| {
            name.ends_with(ending) && (name.starts_with(system) || name.starts_with("shared/"))
        };
        let texts = self
            .0
            .iter()
            .filter(|(name, _)| is_used(name))
            .map(|(_, template)| &template.text);
        let tags = texts
            .flat_map(|text| text.split("{{").skip(1))
            .filter_map(|tag| tag.split("}}").next());
        Some(
            tags.flat_map(|tag| tag.split(|c: char| !c.is_alphanumeric() && c != '_'))
                .map(str::to_owned)
                .collect(),
        )
    }

    /// Several templates, one after another. A partial would copy all the data first.
    pub(super) fn render_all(&self, names: &[&str], data: &Context) -> Result<String, Problem> {
        let mut rendered = String::new();
        for name in names {
            let template = self
                .0
                .get(*name)
                .ok_or_else(|| Problem::new(format!("there is no template `{name}`")))?;
            let handlebars = template
                .compiled
                .get_or_init(|| self.compile(name))
                .as_ref()
                .map_err(Clone::clone)?;
            rendered += &handlebars
                .render_with_context(name, data)
                .map_err(|error| self.explain(name, &error))?;
        }
        let is_text = names.iter().all(|name| name.ends_with(".txt"));
        Ok(if is_text {
            evenly_spaced(&rendered)
        } else {
            rendered
        })
    }

    fn compile(&self, name: &str) -> Result<Handlebars<'static>, Problem> {
        let mut handlebars = Handlebars::new();
        handlebars.set_strict_mode(true);
        helpers::register(&mut handlebars);
        if name.ends_with(".txt") {
            handlebars.register_escape_fn(handlebars::no_escape);
        }
        self.add(name, name, &mut Vec::new(), &mut handlebars)?;
        Ok(handlebars)
    }

    /// Registers the template that `top`, through `callers`, calls by this name, and its own partials.
    fn add<'a>(
        &'a self,
        top: &str,
        called: &'a str,
        callers: &mut Vec<&'a str>,
        handlebars: &mut Handlebars,
    ) -> Result<(), Problem> {
        let Some((name, template)) = self.find(top, called) else {
            return Ok(());
        };
        if callers.contains(&name) {
            return Err(self.problem(name, None, "this template includes itself"));
        }
        if handlebars.has_template(called) {
            return Ok(());
        }
        let compiled = handlebars::Template::compile_with_name(
            self.with_plain_partials(top, &template.text),
            name.to_owned(),
        );
        let broken = |error: TemplateError| {
            self.problem(
                name,
                error.pos().map(|(line, _)| line),
                &error.reason().to_string(),
            )
        };
        handlebars.register_template(called, compiled.map_err(broken)?);
        callers.push(name);
        for partial in partials(&template.text) {
            self.add(top, partial, callers, handlebars)?;
        }
        callers.pop();
        Ok(())
    }

    /// Writes in the partials that are one line of plain text, such as a style: calling one copies all the data.
    fn with_plain_partials(&self, top: &str, text: &str) -> String {
        partials(text)
            .unique()
            .fold(text.to_owned(), |text, called| {
                let plain = self
                    .find(top, called)
                    .map(|(_, partial)| partial.text.trim_end());
                match plain.filter(|plain| !plain.contains("{{") && !plain.contains('\n')) {
                    Some(plain) => text.replace(&format!("{{{{> {called}}}}}"), plain),
                    None => text,
                }
            })
    }

    /// A partial is called by its whole name or, if it is shared, by its bare one: `h2` in a page is `shared/h2.html`.
    fn find(&self, top: &str, called: &str) -> Option<(&str, &Template)> {
        let shared = || {
            self.0
                .get_key_value(&format!("shared/{called}.{}", top.rsplit('.').next()?))
        };
        self.0
            .get_key_value(called)
            .or_else(shared)
            .map(|(name, template)| (name.as_str(), template))
    }

    fn explain(&self, name: &str, error: &RenderError) -> Problem {
        self.problem(
            error.template_name.as_deref().unwrap_or(name),
            error.line_no,
            &error.reason().to_string(),
        )
    }

    fn problem(&self, name: &str, line: Option<usize>, cause: &str) -> Problem {
        let problem =
            Problem::at(line.unwrap_or(0) as u32, cause).in_file(format!("templates/{name}.hbs"));
        match self.0.get(name) {
            Some(template) if template.is_overridden => problem.mend("correct it, or delete it to use the built-in one; a dispatch's .json file shows what a template is given"),
            _ => problem,
        }
    }
}

/// One blank line between paragraphs, however many the templates' empty sections left.
fn evenly_spaced(text: &str) -> String {
    let mut even = String::with_capacity(text.len());
    for line in text
        .trim_start_matches('\n')
        .trim_end()
        .lines()
        .map(str::trim_end)
    {
        if !line.is_empty() || !even.ends_with("\n\n") {
            even.push_str(line);
            even.push('\n');
        }
    }
    even
}

/// The names in a template's `{{> name}}` tags.
fn partials(text: &str) -> impl Iterator<Item = &str> {
    text.split("{{").skip(1).filter_map(|tag| {
        let call = tag
            .trim_start_matches(['~', '#'])
            .strip_prefix('>')?
            .trim_start();
        let name = call
            .split(|c: char| c.is_whitespace() || "}~".contains(c))
            .next()?;
        Some(name.trim_matches(['"', '\'']))
    })
}
