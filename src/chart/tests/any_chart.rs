//! Charts made at random, nonsense included.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::texts;
use crate::chart::*;

fn any_name() -> impl Strategy<Value = String> {
    prop_oneof![8 => "[A-Z][a-z]{1,9}( [A-Z][a-z]{2,8})?", 1 => "[ -~\0\n\u{ffff}é]{0,60}"]
}

fn any_cell() -> impl Strategy<Value = Cell> {
    prop_oneof![20 => (0..8_u32, 0..12_u32), 1 => any::<(u32, u32)>()]
        .prop_map(|(row, column)| Cell::new(row, column))
}

fn any_terrain() -> impl Strategy<Value = Terrain> {
    use Terrain::*;
    select(
        &[
            Open, Open, Trees, Hill, Village, Swamp, Stream, Creek, Crossing, Desert,
        ][..],
    )
}

fn any_grid() -> impl Strategy<Value = Ground> {
    use prop::collection::vec;
    let cells = || vec(any_cell(), 0..5);
    let parts = (
        select(&[Shape::Square, Shape::Hex][..]),
        vec(vec(any_terrain(), 0..30), 0..12),
        cells(),
        cells(),
        vec((any_cell(), any_name()), 0..12),
    );
    parts.prop_map(|(shape, terrain, road, in_view, names)| {
        let entries = names
            .iter()
            .take(3)
            .map(|(at, name)| Entry {
                at: *at,
                name: name.clone(),
                ..Entry::default()
            })
            .collect();
        let names = names
            .into_iter()
            .map(|(at, text)| Name {
                at,
                text,
                note: "3 loot".into(),
            })
            .collect();
        Grid {
            shape,
            terrain,
            roads: vec![road],
            in_view,
            names,
            entries,
            ..Grid::default()
        }
        .into()
    })
}

fn any_country() -> impl Strategy<Value = Ground> {
    use prop::collection::vec;
    let figure = || prop_oneof![20 => 0.0..100.0_f32, 2 => Just(5.0), 1 => prop::num::f32::ANY];
    let outline = prop_oneof![6 => Just(Vec::new()), 1 => vec((figure(), figure()), 0..5)];
    let district = (
        any_name(),
        any_terrain(),
        prop::option::of(0..14_u32),
        prop::option::weighted(0.3, (figure(), figure())),
        outline,
    );
    (
        vec(district, 0..14),
        vec((0..14_u8, 0..14_u8), 0..25),
        any::<bool>(),
    )
        .prop_map(|(districts, borders, inland)| {
            let districts = districts.into_iter().enumerate().map(
                |(n, (note, terrain, index, position, outline))| District {
                    name: format!("D{n}"),
                    region: format!("Tribe {}", n / 5),
                    note,
                    terrain,
                    index,
                    position,
                    outline,
                    seat: None,
                },
            );
            let borders = borders
                .into_iter()
                .map(|(a, b)| (format!("D{a}"), format!("D{b}")))
                .collect();
            Districts {
                districts: districts.collect(),
                borders,
                inland,
                ..Districts::default()
            }
            .into()
        })
}

fn any_table() -> impl Strategy<Value = Ground> {
    let sheets = prop::collection::vec(
        (any_name(), any_terrain()).prop_map(|(name, terrain)| Sheet { name, terrain }),
        0..6,
    );
    (
        sheets,
        select(&[Joined::LongSides, Joined::ShortSides][..]),
        any::<bool>(),
    )
        .prop_map(|(sheets, joined, road)| {
            Sheets {
                sheets,
                joined,
                road,
            }
            .into()
        })
}

fn any_chart() -> impl Strategy<Value = Chart> {
    use Allegiance::*;
    let force = (
        any_name(),
        select(&[Own, Friendly, Enemy, Neutral][..]),
        any_cell(),
        any_cell(),
        0..4_u32,
    );
    let ground = prop_oneof![2 => any_grid(), 2 => any_country(), 1 => any_table()];
    (any_name(), ground, prop::collection::vec(force, 0..25)).prop_map(|(title, ground, forces)| {
        let spot = |cell: Cell| match ground {
            Ground::Grid(_) => Spot::Cell(cell),
            Ground::Districts(_) => Spot::District(format!("D{}", cell.column)),
            Ground::Sheets(_) => Spot::Sheet(cell.row as usize),
        };
        let mut chart = Chart::new(title, "", ground.clone());
        for (n, (label, allegiance, at, from, age)) in forces.into_iter().enumerate() {
            let (at, from) = (spot(at), spot(from));
            match n % 6 {
                3 => chart.marks.push(Mark::new(MarkKind::Battle, at, label)),
                4 => chart.approaches.push(Approach {
                    at,
                    from: Compass::NorthWest,
                    allegiance,
                    label,
                }),
                5 => chart.routes.push(Route {
                    allegiance,
                    through: vec![from, at],
                }),
                _ => chart.counters.push(Counter {
                    age,
                    strength: "24 men".into(),
                    track: vec![Some(from), None, Some(at.clone())],
                    ..Counter::new(label, allegiance, Arm::Mixed, at)
                }),
            }
        }
        chart
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(5), failure_persistence: None, max_shrink_iters: 200, ..ProptestConfig::default() })]

    #[test]
    fn no_lettering_lies_on_other_lettering(chart in any_chart()) {
        let texts = texts(&chart.svg(None));
        for (n, (text, a)) in texts.iter().enumerate() {
            for (other, b) in &texts[..n] {
                let shared = a.intersect(b).map_or(0.0, |both| both.width().min(both.height()));
                prop_assert!(shared < 1.0, "{text:?} lies on {other:?}");
            }
        }
    }
}
