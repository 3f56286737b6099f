//! The game's own press: the built-in templates, the referee's overrides, and his scan.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Campaign, get_or_load, layout};
use crate::chart::Backdrop;
use crate::input::{self, MIB, Problem};
use crate::report::{Override, Press, Templates};

impl Campaign {
    pub fn press(&self) -> Result<&Press> {
        get_or_load(&self.press, || {
            let mut overrides = Vec::new();
            gather_overrides(&self.dir().join("templates"), "", &mut overrides)?;
            let scan = self.dir().join(layout::SCAN);
            let backdrop = scan
                .exists()
                .then(|| Backdrop::new(&fs::read(&scan)?))
                .transpose();
            Ok(Press::new(
                &self.head().system,
                Templates::new(overrides)?,
                backdrop.with_context(|| format!("cannot read {}", scan.display()))?,
            ))
        })
    }
}

fn gather_overrides(folder: &Path, within: &str, overrides: &mut Vec<Override>) -> Result<()> {
    for name in layout::list(folder)? {
        let (file, path) = (folder.join(&name), format!("{within}{name}"));
        if !file.is_dir() {
            overrides.push(Override {
                path,
                text: input::read(&file, MIB)?,
            });
        } else if within.is_empty() {
            gather_overrides(&file, &format!("{path}/"), overrides)?;
        } else {
            return Err(
                Problem::new(format!("templates/{path} is a folder too deep"))
                    .mend("templates lie one folder down, as in templates/shared/")
                    .into(),
            );
        }
    }
    Ok(())
}
