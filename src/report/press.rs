//! Prints one paper in every format that is asked for.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use handlebars::Context;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::Templates;
use crate::chart::{Backdrop, Chart};
use crate::engine::{Paper, Sheet};

/// How a page names its picture, as a mail needs it. A user's quotes are escaped, so his text never matches.
const PICTURE: &str = "src=\"cid:map\"";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Txt,
    Json,
    Html,
    Png,
    Eml,
}

impl Format {
    pub const ALL: &[Format] = &[Self::Txt, Self::Json, Self::Html, Self::Png, Self::Eml];
}

/// What a paper came to. A part is there if a format that was asked for needs it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Printed {
    pub txt: Option<String>,
    pub json: Option<String>,
    /// It refers to the picture as `cid:map`.
    pub html: Option<String>,
    pub png: Option<Vec<u8>>,
}

pub struct Press {
    system: String,
    /// What the text templates mention, if that is known.
    text_words: Option<FxHashSet<String>>,
    pub templates: Templates,
    pub backdrop: Option<Backdrop>,
}

impl Press {
    pub fn new(system: &str, templates: Templates, backdrop: Option<Backdrop>) -> Self {
        Self {
            system: system.to_owned(),
            text_words: templates.words(system, ".txt"),
            templates,
            backdrop,
        }
    }

    pub fn dispatch(&self, paper: &dyn Paper, formats: &[Format]) -> Result<Printed> {
        self.paper("dispatch", paper, formats)
    }

    pub fn report(&self, paper: &dyn Paper, formats: &[Format]) -> Result<Printed> {
        self.paper("report", paper, formats)
    }

    /// A battle sheet. `reader` is the commander it is for, or nobody for the referee.
    pub fn sheet(
        &self,
        campaign: &str,
        reader: Option<&str>,
        sheet: &Sheet,
        formats: &[Format],
    ) -> Result<Printed> {
        let data = || {
            let mut data = serde_json::to_value(sheet)?;
            data["campaign"] = campaign.into();
            data["commander"] = reader.into();
            data["has_picture"] = sheet.chart.is_some().into();
            Ok(data)
        };
        self.print(
            &["shared/sheet".to_owned()],
            data,
            || sheet.chart.clone(),
            formats,
        )
    }

    fn paper(&self, kind: &str, paper: &dyn Paper, formats: &[Format]) -> Result<Printed> {
        let parts = [
            format!("shared/{kind}-head"),
            format!("{}/{kind}", self.system),
            format!("shared/{kind}-foot"),
        ];
        let is_text_alone = !formats.contains(&Format::Html) && !formats.contains(&Format::Eml);
        let words = self.text_words.as_ref().filter(|_| is_text_alone);
        let data = || words.map_or_else(|| paper.data(), |words| paper.excerpt(words));
        let printed = self.print(&parts, data, || Some(paper.chart()), formats)?;
        Ok(Printed {
            json: formats
                .contains(&Format::Json)
                .then(|| paper.json())
                .transpose()?,
            ..printed
        })
    }

    fn print(
        &self,
        parts: &[String],
        data: impl Fn() -> serde_json::Result<Value>,
        chart: impl Fn() -> Option<Chart>,
        formats: &[Format],
    ) -> Result<Printed> {
        let needs = |format| formats.contains(&format) || formats.contains(&Format::Eml);
        let mut printed = Printed::default();
        if needs(Format::Txt) || needs(Format::Html) {
            let context = Context::from(data()?);
            let render = |ending: &str| {
                let names: Vec<String> = parts
                    .iter()
                    .map(|part| format!("{part}.{ending}"))
                    .collect();
                self.templates.render_all(
                    &names.iter().map(String::as_str).collect::<Vec<_>>(),
                    &context,
                )
            };
            printed.txt = needs(Format::Txt).then(|| render("txt")).transpose()?;
            printed.html = needs(Format::Html).then(|| render("html")).transpose()?;
        }
        if needs(Format::Png) || needs(Format::Html) {
            printed.png = chart()
                .map(|chart| chart.png(self.backdrop.as_ref()))
                .transpose()?;
        }
        Ok(printed)
    }
}

impl Printed {
    /// The files of the formats that were asked for, by their endings. A page carries its picture within it.
    pub fn files(self, formats: &[Format]) -> Vec<(&'static str, Vec<u8>)> {
        let page = self.html.map(|html| match &self.png {
            Some(png) => html.replace(
                PICTURE,
                &format!(
                    "src=\"data:image/png;base64,{}\"",
                    BASE64_STANDARD.encode(png)
                ),
            ),
            None => html,
        });
        let all = [
            (Format::Txt, "txt", self.txt.map(String::into_bytes)),
            (Format::Json, "json", self.json.map(String::into_bytes)),
            (Format::Html, "html", page.map(String::into_bytes)),
            (Format::Png, "png", self.png),
        ];
        all.into_iter()
            .filter(|(format, ..)| formats.contains(format))
            .filter_map(|(_, ending, bytes)| Some((ending, bytes?)))
            .collect()
    }
}
