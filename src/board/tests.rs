use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::chart::Terrain;
use crate::input::{At, Named, Problems, yaml};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ground {
    Open,
    Wood,
    Lake,
}

impl Legend for Ground {
    const KINDS: &'static [(Self, char, &'static str, Terrain)] = &[
        (Self::Open, '.', "open", Terrain::Open),
        (Self::Wood, 'T', "wood", Terrain::Trees),
        (Self::Lake, '~', "lake", Terrain::River),
    ];
}

fn cell(reference: &str) -> Cell {
    Cell::parse(reference).unwrap()
}

fn board(map: &str, topology: Topology) -> Board<Ground> {
    Board::parse(
        &At::nowhere(map.to_owned()),
        topology,
        &mut Problems::default(),
    )
    .unwrap()
}

fn any_board() -> impl Strategy<Value = Board<Ground>> {
    let topologies = prop::sample::select(vec![Topology::Eight, Topology::Four, Topology::Hex]);
    ("([..T~]{7}\n){6}", topologies).prop_map(|(map, topology)| board(&map, topology))
}

fn any_cell(rows: u16, columns: u16) -> impl Strategy<Value = Cell> {
    (0..rows, 0..columns).prop_map(|(row, column)| Cell::new(row, column))
}

#[test]
fn rows_are_lettered_past_z() {
    let cells = [(2, 19), (25, 0), (26, 0), (999, 999)].map(|(row, column)| Cell::new(row, column));
    assert_eq!(
        cells.map(|cell| cell.to_string()),
        ["C20", "Z1", "AA1", "ALL1000"]
    );
    assert_eq!(
        ["A", "7", "A0", "É1", "ZZZZZ1", "A1B"].map(Cell::parse),
        [None; 6]
    );
}

#[test]
fn a_fault_in_the_map_is_given_its_own_line() {
    let file: Named<At<String>> = yaml::read("name: x\nmap: |\n  ...\n  .?.\n\n  ..\n").unwrap();
    let mut faults = Problems::default();
    let mended = Board::parse(&file[1].1, Topology::Eight, &mut faults);
    assert_eq!(mended, Some(board("...\n...\n...", Topology::Eight)));
    let faults = faults.to_string();
    assert!(faults.contains("line 4: `?` at B2"), "{faults}");
    assert!(
        faults.contains("line 6: row C of the map is 2 wide"),
        "{faults}"
    );
}

#[test]
fn a_road_must_be_straight_and_dry_and_is_saved_with_the_map() {
    let mut board = board("....\n.~..\n....", Topology::Eight);
    let roads = ["A1 A3 B4", "A1 B3", "A1 C3"].map(|road| At::nowhere(road.to_owned()));
    let faults = board
        .lay_roads(&roads, |ground| ground == Ground::Lake)
        .to_string();
    assert!(faults.contains("neither straight") && faults.contains("lake at B2"));
    let marks = [(cell("C1"), '1')];
    assert_eq!(
        board.sketch(board.whole(), marks),
        ["  1 2 3 4", "A + + + .", "B . ~ . +", "C 1 . . ."]
    );
    let saved = serde_json::to_string(&board).unwrap();
    assert_eq!(
        serde_json::from_str::<Board<Ground>>(&saved).unwrap(),
        board
    );
}

#[test]
fn losses_are_checked_against_who_was_there() {
    let units = vec![("9e Léger".to_owned(), 10)];
    let musters = [Muster {
        force: "Bleu".into(),
        units,
    }];
    let read = |text| read_losses::<u32>(yaml::read(text).unwrap(), &musters);
    assert_eq!(read("bleu: {9E LEGER: 4}"), read("Bleu: 4"));
    assert_eq!(read("Bleu: 4").unwrap()[0].loss.value, 4);
    let faults = read("Bleu: {9e Léger: 11}\nBlue: 1")
        .unwrap_err()
        .to_string();
    assert!(
        faults.contains("line 1: 9e Léger cannot lose 11")
            && faults.contains("line 2: there is no `Blue`")
    );
}

#[test]
fn a_route_is_cut_short_at_its_lookahead() {
    let board = board(&".".repeat(40), Topology::Four);
    let (cells, _) = board
        .route(cell("A10"), cell("A40"), 3, 1, |_, _| Some(1))
        .unwrap();
    assert_eq!(cells, ["A11", "A12", "A13"].map(cell));
}

#[test]
fn a_hex_has_no_neighbour_due_north() {
    let names = |topology: Topology| {
        let around = topology.neighbours(cell("B2"));
        around
            .map(|next| topology.bearing(cell("B2"), next).1)
            .join(" ")
    };
    assert_eq!(names(Topology::Four), "north west east south");
    assert_eq!(
        names(Topology::Hex),
        "north-west north-east west east south-west south-east"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_reference_reads_back_as_printed_and_saved(cell in any_cell(1000, 1000)) {
        prop_assert_eq!(Cell::parse(&cell.to_string().to_lowercase()), Some(cell));
        prop_assert_eq!(serde_json::to_value(cell).unwrap(), cell.to_string());
    }

    #[test]
    fn routes_agree_with_trying_every_step_until_nothing_improves(board in any_board(), from in any_cell(6, 7)) {
        let step = |_, to| [Some(1), Some(3), None][board.at(to) as usize];
        let mut least = std::collections::BTreeMap::from([(from, 0)]);
        for _ in 0..board.area() {
            for (here, cost) in least.clone() {
                for next in board.neighbours(here) {
                    if let Some(more) = step(here, next) {
                        least.entry(next).and_modify(|old| *old = (cost + more).min(*old)).or_insert(cost + more);
                    }
                }
            }
        }
        prop_assert_eq!(&board.spread(from, step).collect::<std::collections::BTreeMap<_, _>>(), &least);
        for to in board.cells() {
            prop_assert_eq!(board.route(from, to, u32::MAX, 1, step).map(|route| route.1), least.get(&to).copied());
            prop_assert_eq!(board.route(from, to, u32::MAX, 1, |_, _| Some(1)).unwrap().1, board.distance(from, to));
        }
    }

    #[test]
    fn sight_agrees_with_testing_each_square_against_the_line(from in any_cell(14, 14), to in any_cell(14, 14)) {
        let (south, east) = from.towards(to);
        let is_crossed = |square: &Cell| {
            let (y, x) = from.towards(*square);
            let sides = [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(dy, dx)| south * (2 * x + dx) - east * (2 * y + dy));
            sides.iter().any(|&side| side > 0) && sides.iter().any(|&side| side < 0)
        };
        let expected = (from.row.min(to.row)..=from.row.max(to.row))
            .cartesian_product(from.column.min(to.column)..=from.column.max(to.column))
            .map(|(row, column)| Cell::new(row, column))
            .filter(|square| *square != from && *square != to && is_crossed(square));
        prop_assert_eq!(between(from, to).sorted().collect_vec(), expected.collect_vec());
    }

    #[test]
    fn the_index_finds_what_a_search_of_everything_does(
        cells in prop::collection::vec(any_cell(90, 90), 0..120), centre in any_cell(90, 90), range in 0..30u32,
    ) {
        let nearby: Nearby<()> = cells.iter().copied().collect();
        let distance = |cell: &Cell| Topology::Eight.distance(centre, *cell);
        let expected = cells.iter().copied().filter(|cell| distance(cell) <= range).sorted().collect_vec();
        prop_assert_eq!(nearby.around(centre, range).map(|found| found.0).sorted().collect_vec(), expected);
        let nearest = nearby.nearest(Topology::Eight, centre, |_, ()| true);
        let least = cells.iter().map(distance).min();
        prop_assert_eq!(nearest.map(|found| distance(&found.0)), least);
        let near = nearby.nearest_within(range, Topology::Eight, centre, |_, ()| true);
        prop_assert_eq!(near.map(|found| distance(&found.0)), least.filter(|&least| least <= range));
    }

    #[test]
    fn a_sketch_fits_a_phone_and_holds_some_of_what_it_is_for(cells in prop::collection::vec(any_cell(80, 120), 1..5)) {
        let board = board(&(".".repeat(120) + "\n").repeat(80), Topology::Eight);
        let window = board.window_on(&cells, 6);
        prop_assert!(window.rows() <= 30 && cells.iter().any(|&cell| window.contains(cell)));
        prop_assert!(board.sketch(window, []).iter().all(|line| line.len() <= 64));
    }
}
