//! The files that the binary carries with it.

use include_dir::{Dir, DirEntry, include_dir};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
static ORDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/orders");

/// A file's path within its folder, with `/` between the parts, and its text.
pub type Bundled = (&'static str, &'static str);

pub fn templates() -> impl Iterator<Item = Bundled> {
    files(&TEMPLATES)
        .into_iter()
        .filter(|(path, _)| path.ends_with(".hbs"))
}

pub fn scenario(name: &str) -> Option<&'static str> {
    SCENARIOS.get_file(format!("{name}.yaml"))?.contents_utf8()
}

/// A system's rule tables, which a scenario may override.
pub fn tables(system: &str) -> Option<&'static str> {
    scenario(&format!("{system}/tables"))
}

/// One turn of a demo: order files, and under `referee/` whatever the referee wrote.
pub fn sample_turn(system: &str, turn: u32) -> Option<Vec<Bundled>> {
    let folder = format!("{system}/{turn:03}");
    let within = |(path, text): Bundled| Some((path.get(folder.len() + 1..)?, text));
    Some(
        files(ORDERS.get_dir(&folder)?)
            .into_iter()
            .filter_map(within)
            .collect(),
    )
}

fn files(folder: &'static Dir) -> Vec<Bundled> {
    let within = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(folder) => files(folder),
        DirEntry::File(file) => file
            .path()
            .to_str()
            .zip(file.contents_utf8())
            .into_iter()
            .collect(),
    };
    folder.entries().iter().flat_map(within).collect()
}
