//! `check` and `export`: for the author of a scenario or a template.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::{Args, Subcommand};

use super::arguments::bundled;
use super::{Context, Exit, output};
use crate::bundle;
use crate::campaign::{Scenario, disk};
use crate::chart::Backdrop;
use crate::engine::{RealDice, Seed};
use crate::input::{Problem, schema};
use crate::orders::OrderFile;
use crate::prose;
use crate::settings::SettingsFile;
use crate::systems::REGISTRY;

#[derive(Args)]
pub(super) struct Check {
    /// A scenario file, or a bundled scenario's name
    scenario: PathBuf,
    /// Where to draw the map [default: SCENARIO-check.png, in the current folder]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Subcommand)]
pub(super) enum Export {
    /// A bundled scenario, with comments, as a starting point for your own
    Scenario {
        #[arg(help = bundled("Its name"))]
        name: String,
        /// Write it to a new file instead of printing it
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Print a system's tables and rates, to copy into a scenario as house rules
    Tables {
        #[arg(help = bundled("Its name"))]
        name: String,
    },
    /// Copy the built-in templates into the game's templates/; delete those you leave unchanged
    Templates,
    /// JSON Schemas of the files that you write, for completion in an editor
    Schemas {
        #[arg(long, value_name = "DIR", default_value = "schemas")]
        out: PathBuf,
    },
}

pub(super) fn check(arguments: &Check) -> Result<Exit> {
    let scenario = Scenario::load(&arguments.scenario)?;
    scenario.opening.warnings.iter().for_each(output::warning);
    let game = scenario
        .opening
        .start(Seed::from_text("check"), &RealDice::default())
        .map_err(|fault| anyhow!("{fault:?}"))?;
    let backdrop = scenario.scan.as_deref().map(Backdrop::new).transpose()?;
    let path = arguments
        .out
        .clone()
        .unwrap_or_else(|| picture_of(&arguments.scenario, "check"));
    disk::write_loosely(&path, &game.report().chart().png(backdrop.as_ref())?)?;
    let head = game.head();
    output::headline(format_args!(
        "{} is a sound {} scenario.",
        head.title, head.system
    ));
    output::say(format_args!(
        "Commanders: {}.",
        prose::list(head.roster.names())
    ));
    output::say(format_args!("Its map is drawn in {}.", path.display()));
    Ok(Exit::Done)
}

/// A picture's name in the current folder. The suffix keeps it from being taken for the author's own scan.
pub(super) fn picture_of(scenario: &Path, suffix: &str) -> PathBuf {
    format!(
        "{}-{suffix}.png",
        scenario.file_stem().unwrap_or_default().to_string_lossy()
    )
    .into()
}

pub(super) fn export(context: &Context, what: Export) -> Result<Exit> {
    match what {
        Export::Scenario { name, out: None } => {
            return output::document(&Scenario::bundled(&name)?.text);
        }
        Export::Scenario {
            out: Some(path), ..
        } if path.exists() => {
            return Err(Problem::new(format!("{} is already there", path.display()))
                .mend("name a new file")
                .into());
        }
        Export::Scenario {
            name,
            out: Some(path),
        } => {
            disk::write_loosely(&path, Scenario::bundled(&name)?.text.as_bytes())?;
            output::say(format_args!(
                "Written: {0}. Edit it, then `galloper check {0}`.",
                path.display()
            ));
        }
        Export::Tables { name } => {
            let tables = bundle::tables(Scenario::bundled(&name)?.opening.system.name);
            return output::document(tables.unwrap_or_default());
        }
        Export::Templates => export_templates(context)?,
        Export::Schemas { out } => export_schemas(&out)?,
    }
    Ok(Exit::Done)
}

fn export_templates(context: &Context) -> Result<()> {
    let (campaign, folder) = (context.open()?, context.path("templates"));
    let is_another_systems = |path: &str| {
        REGISTRY
            .iter()
            .any(|system| system.name != campaign.head().system && path.starts_with(system.name))
    };
    for (path, text) in bundle::templates()
        .filter(|(path, _)| !is_another_systems(path) && !folder.join(path).exists())
    {
        disk::write_loosely(&folder.join(path), text.as_bytes())?;
    }
    output::say(format_args!(
        "The templates are in {}. Any that were there already are untouched.",
        folder.display()
    ));
    Ok(())
}

fn export_schemas(folder: &Path) -> Result<()> {
    let shared = [
        ("game".to_owned(), schema::<SettingsFile>().into()),
        ("orders".to_owned(), schema::<OrderFile>().into()),
    ];
    let systems = REGISTRY.iter().flat_map(|system| {
        [
            (
                format!("{}-scenario", system.name),
                system.scenario_schema(),
            ),
            (format!("{}-rulings", system.name), system.rulings_schema()),
        ]
    });
    for (name, schema) in shared.into_iter().chain(systems) {
        disk::write_loosely(
            &folder.join(format!("{name}.schema.json")),
            &serde_json::to_vec_pretty(&schema)?,
        )?;
    }
    output::say(format_args!("The schemas are in {}.", folder.display()));
    Ok(())
}
