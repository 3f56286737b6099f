//! What must hold of every picture, whatever is on it.

mod any_chart;

use itertools::Itertools;
use resvg::tiny_skia::{Color, Pixmap};
use resvg::usvg::{Group, Node, Options, Rect, Resolvers, Tree};

use super::draw::lettering::Embedded;
use super::draw::raster;
use super::graph::{Bar, Graph, Line, Panel};
use super::*;

const AWKWARD: &str = "King's <i>Own</i> {{turn}}";

/// Each text as the rasteriser read it, with the box that its ink fills.
fn texts(svg: &str) -> Vec<(String, Rect)> {
    fn within(group: &Group) -> Vec<(String, Rect)> {
        let each = group.children().iter().flat_map(|node| match node {
            Node::Group(group) => within(group),
            Node::Text(text) => {
                let words = text.chunks().iter().map(|chunk| chunk.text()).join("");
                vec![(words, text.flattened().bounding_box().unwrap())]
            }
            _ => Vec::new(),
        });
        each.collect()
    }
    let resolvers = Resolvers {
        font: &Embedded,
        ..Resolvers::default()
    };
    within(
        Tree::from_str(svg, &Options::default(), &resolvers)
            .unwrap()
            .root(),
    )
}

fn words(chart: &Chart) -> Vec<String> {
    texts(&chart.svg(None))
        .into_iter()
        .map(|(text, _)| text)
        .collect()
}

fn says(chart: &Chart, text: &str) -> bool {
    words(chart).iter().any(|word| word == text)
}

fn pixels(png: &[u8]) -> Vec<[u8; 3]> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut rgb).unwrap();
    rgb.as_chunks().0.to_vec()
}

fn field(counters: Vec<Counter>) -> Chart {
    let grid = Grid::new(Shape::Square, 9, 14, |_| Terrain::Open);
    Chart {
        counters,
        ..Chart::new("Two Farms", "Day 1", grid)
    }
}

fn foot(label: &str, row: u32, column: u32) -> Counter {
    Counter::new(
        label,
        Allegiance::Own,
        Arm::Infantry,
        Cell::new(row, column),
    )
}

fn country(names: &[&str], borders: &[(&str, &str)]) -> Districts {
    Districts {
        districts: names
            .iter()
            .map(|&name| District {
                name: name.into(),
                ..District::default()
            })
            .collect(),
        borders: borders.iter().map(|&(a, b)| (a.into(), b.into())).collect(),
        ..Districts::default()
    }
}

#[test]
fn a_name_is_drawn_as_typed() {
    assert!(says(&field(vec![foot(AWKWARD, 4, 6)]), AWKWARD));
}

#[test]
fn lettering_reaches_the_pixels() {
    let png = |name| field(vec![foot(name, 4, 6)]).png(None).unwrap();
    assert_eq!(png("Bleu"), png("Bleu"));
    assert_ne!(png("Bleu"), png("Bleü"));
    assert_ne!(
        png("אב"),
        png("גד"),
        "letters that the serif face lacks come from the spare one"
    );
}

#[test]
fn the_legend_explains_only_what_is_on_the_picture() {
    let cropped_off = Counter::new("", Allegiance::Enemy, Arm::Cavalry, Cell::new(40, 40));
    let chart = field(vec![foot("Bleu", 1, 1), cropped_off]);
    assert!(says(&chart, "Yours") && says(&chart, "Infantry"));
    assert_eq!(chart.svg(None), field(vec![foot("Bleu", 1, 1)]).svg(None));
}

#[test]
fn a_window_keeps_the_references_of_the_whole_map() {
    let grid = Grid::window(Shape::Square, (99, 99), Cell::new(25, 40), (2, 2), |_| {
        Terrain::Open
    });
    let references = words(&Chart::new("", "", grid))
        .into_iter()
        .sorted()
        .dedup()
        .collect_vec();
    assert_eq!(references, ["41", "42", "AA", "N", "Z"]);
}

#[test]
fn a_deep_stack_counts_those_it_does_not_name() {
    let chart = field(
        (1..=9)
            .map(|n| foot(&format!("Company {n}"), 4, 6))
            .collect(),
    );
    assert!(says(&chart, "Company 3") && says(&chart, "and 6 more"));
}

#[test]
fn districts_that_touch_without_a_border_are_barred() {
    let chart = |borders| {
        let mut country = country(&["A", "B", "C"], borders);
        for (district, at) in country
            .districts
            .iter_mut()
            .zip([(0.0, 0.0), (2.0, 0.0), (1.0, 1.7)])
        {
            district.position = Some(at);
        }
        Chart::new("", "", country)
    };
    assert!(says(&chart(&[("A", "B"), ("B", "C")]), "No way across"));
    assert!(!says(
        &chart(&[("A", "B"), ("B", "C"), ("C", "A")]),
        "No way across"
    ));
}

#[test]
fn a_border_that_cannot_be_drawn_as_one_is_shown_as_a_way_across() {
    let names = ["A", "B", "C", "D", "E"];
    let every_pair = names.into_iter().cartesian_product(names).collect_vec();
    assert!(says(
        &Chart::new("", "", country(&names, &every_pair)),
        "Way across"
    ));
}

#[test]
fn the_largest_map_is_of_bounded_size_and_owns_up_to_what_it_omits() {
    let terrain = |cell: Cell| {
        [Terrain::Open, Terrain::Trees, Terrain::Hill]
            [((cell.row / 9 + cell.column / 7) % 3) as usize]
    };
    let mut chart = Chart::new(
        "Continent",
        "",
        Grid::new(Shape::Square, 1000, 1000, terrain),
    );
    chart.counters = (0..20_000)
        .map(|n| foot("", n * 7 % 1000, n / 20))
        .collect();
    let svg = chart.svg(None);
    assert!(svg.len() < 2_000_000 && svg.contains("The map has no room for"));
    let size = imagesize::blob_size(&chart.png(None).unwrap()).unwrap();
    assert!(size.width.max(size.height) <= 2000);
}

#[test]
fn the_replay_has_a_frame_for_each_move_in_which_anything_moves() {
    let track = (0..=12)
        .map(|column| Some(Cell::new(2, column).into()))
        .collect();
    let marching = Chart {
        moves: 12,
        ..field(vec![Counter {
            track,
            ..foot("Bleu", 2, 12)
        }])
    };
    let frames = marching.frames(None);
    assert_eq!(frames.iter().unique().count(), 13);
    assert_eq!(frames[12].concat(), marching.svg(None));
    assert_eq!(
        Chart {
            moves: 12,
            ..field(vec![foot("Bleu", 2, 12)])
        }
        .frames(None)
        .len(),
        1
    );
}

/// Green in its western half and black in its eastern.
fn scan() -> Vec<u8> {
    let mut scan = Pixmap::new(200, 100).unwrap();
    scan.fill(Color::from_rgba8(0, 255, 0, 255));
    for row in scan.data_mut().chunks_mut(800) {
        row[400..].chunks_mut(4).for_each(|pixel| pixel[1] = 0);
    }
    raster::png(&scan).unwrap()
}

#[test]
fn a_window_shows_its_own_part_of_the_scan() {
    let backdrop = Backdrop::new(&scan()).unwrap();
    let green = |column| {
        let grid = Grid::window(
            Shape::Square,
            (10, 20),
            Cell::new(2, column),
            (4, 4),
            |_| Terrain::Open,
        );
        let png = Chart::new("", "", grid).png(Some(&backdrop)).unwrap();
        pixels(&png)
            .iter()
            .filter(|[red, green, _]| *red < 100 && *green > 230)
            .count()
    };
    assert!(green(2) > 100_000);
    assert_eq!(green(14), 0);
}

#[test]
fn a_scan_that_is_damaged_or_no_picture_is_refused() {
    for bytes in [&b"%PDF-1.7"[..], b"", &scan()[..60]] {
        assert!(
            Backdrop::new(bytes)
                .unwrap_err()
                .to_string()
                .contains("save it again")
        );
    }
}

#[test]
fn a_vast_scan_is_refused_from_its_header() {
    let mut scan = scan();
    scan[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    assert!(
        Backdrop::new(&scan)
            .unwrap_err()
            .to_string()
            .contains("65536 by 65536")
    );
}

#[test]
fn a_graph_prints_each_share_and_survives_missing_figures() {
    let bars = vec![
        Bar {
            label: AWKWARD.into(),
            share: 0.437,
            low: 0.4,
            high: 0.47,
        },
        Bar {
            share: f64::NAN,
            ..Bar::default()
        },
    ];
    let lines = vec![
        Line {
            label: "Losses".into(),
            values: vec![f64::INFINITY, 3.0],
        },
        Line::default(),
    ];
    let panels = vec![
        Panel::Bars {
            heading: String::new(),
            bars,
        },
        Panel::Lines {
            heading: String::new(),
            along: "Month".into(),
            lines,
        },
    ];
    let graph = Graph {
        panels,
        ..Graph::default()
    };
    let words = texts(&graph.svg())
        .into_iter()
        .map(|(text, _)| text)
        .collect_vec();
    assert!(
        [AWKWARD, "43.7%", "0.0%", "Losses"]
            .iter()
            .all(|word| words.contains(&word.to_string()))
    );
    assert!(pixels(&graph.png().unwrap()).contains(&[0x14, 0x3f, 0x86]));
}
