//! Finding a scenario, in a file or in the binary, and validating it.

use std::path::Path;

use crate::bundle;
use crate::chart::Backdrop;
use crate::engine::Opening;
use crate::input::{self, At, MIB, Problem, Problems, did_you_mean, spelling_of, yaml};
use crate::systems::{self, REGISTRY};

const LARGEST_SCAN: usize = 32 * MIB;

/// A scenario that has been found and validated.
pub struct Scenario {
    pub opening: Opening,
    /// The referee's own picture of the map.
    pub scan: Option<Vec<u8>>,
    pub text: String,
}

impl Scenario {
    /// Takes a file's path or, failing that, a bundled scenario's name.
    pub fn load(wanted: &Path) -> Result<Self, Problems> {
        if wanted.is_file() || wanted.extension().is_some() {
            return Self::parse(wanted, input::read(wanted, yaml::MAX_BYTES)?);
        }
        Self::bundled(&wanted.to_string_lossy())
    }

    pub fn bundled(name: &str) -> Result<Self, Problems> {
        let names = systems::names();
        let Some(text) = spelling_of(name, &names).and_then(bundle::scenario) else {
            let unknown = Problem::new(format!("there is no scenario called `{name}`"));
            return Err(unknown.mend(did_you_mean(name, names)).into());
        };
        Self::parse(Path::new(name), text.to_owned())
    }

    fn parse(wanted: &Path, text: String) -> Result<Self, Problems> {
        let label = wanted.display();
        let read = || {
            let (file, mut problems) = (Opening::parse(&text, REGISTRY)?, Problems::default());
            let scan =
                Opening::scan(&file).and_then(|name| problems.note(read_scan(wanted, &name)));
            let mut opening = problems.and(Opening::new(file, REGISTRY))?;
            opening.warnings = opening.warnings.in_file(&label);
            Ok((opening, scan))
        };
        let (opening, scan) = read().map_err(|problems: Problems| problems.in_file(&label))?;
        Ok(Self {
            opening,
            scan,
            text,
        })
    }
}

fn read_scan(scenario: &Path, name: &At<String>) -> Result<Vec<u8>, Problem> {
    let unfit = |cause: String| {
        name.problem(format!("the scan cannot be used: {cause}"))
            .mend("name a PNG or JPEG file, as a path from the scenario's folder")
    };
    let path = scenario.parent().unwrap_or(Path::new("")).join(&name.value);
    let image =
        input::read_bytes(&path, LARGEST_SCAN).map_err(|problems| unfit(problems.to_string()))?;
    Backdrop::new(&image).map_err(|error| unfit(format!("{error:#}")))?;
    Ok(image)
}
