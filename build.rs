//! Cargo cannot see into the folders that the binary embeds.

fn main() {
    for folder in ["templates", "scenarios", "orders"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
