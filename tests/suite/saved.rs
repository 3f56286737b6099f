//! Games saved by earlier versions, which every later one must open and play on.
//!
//! Each folder in `tests/saved/` is named for its format and system. Add to them; never remake them.

use std::fs;
use std::path::Path;

use galloper::systems::REGISTRY;

use crate::kit::Folder;

fn saved() -> Vec<(String, Folder)> {
    let shelf = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved");
    let copy = |entry: std::io::Result<fs::DirEntry>| {
        let entry = entry.unwrap();
        let original = Folder {
            dir: entry.path(),
            ..Folder::empty()
        };
        (entry.file_name().into_string().unwrap(), original.copy())
    };
    fs::read_dir(shelf).unwrap().map(copy).collect()
}

#[test]
fn every_system_has_a_saved_game_and_one_is_at_a_battle() {
    let statuses: Vec<_> = saved().iter().map(|(_, game)| game.status()).collect();
    assert!(REGISTRY.iter().all(|system| {
        statuses
            .iter()
            .any(|status| status["system"] == system.name)
    }));
    assert!(statuses.iter().any(|status| status["phase"] == "battles"));
}

#[test]
fn a_saved_game_opens_whole_and_plays_on() {
    for (name, game) in saved() {
        let turn = game.status()["turn"].as_u64().unwrap();
        game.galloper(&["replay"]).exits(0);
        game.galloper(&["reveal", "--yes"]).exits(0);
        game.run(&["--force", "--auto"]).exits(0).omits("warning");
        assert_eq!(game.status()["turn"], turn + 1, "{name}");
        game.galloper(&["undo", "--to", "1"]).exits(0);
        game.run(&["--force", "--auto"]).exits(0);
    }
}
