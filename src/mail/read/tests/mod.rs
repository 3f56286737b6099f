mod structure;

use proptest::prelude::*;

use super::*;

const ORDERS: &str = "Bleu: march to Hopeton\nBlanc: hold\n";
const OLD: &str = "Rouge: march to B6";

fn mail(headers: &str, body: &str) -> Vec<u8> {
    format!("From: Ann <Ann@Example.org>\n{headers}\n\n{body}").into_bytes()
}

/// The new text, without the blank lines and cuts that the order grammar skips.
fn words(body: &Body) -> String {
    body.text()
        .lines()
        .filter(|line| !["", ">"].contains(line))
        .flat_map(|l| [l, "\n"])
        .collect()
}

fn letter(kind: &str, body: &str) -> Letter {
    Letter::read(&mail(
        &format!("Content-Type: text/{kind}; charset=utf-8"),
        body,
    ))
    .unwrap()
}

fn plain(body: &str) -> String {
    words(&letter("plain", body).body)
}

fn html(body: &str) -> String {
    words(&letter("html", body).body)
}

#[test]
fn an_order_just_above_an_attribution_is_no_part_of_it() {
    for order in ["On turn 8 fall back to Y\n", "El Cura: move to E9\n"] {
        let quote = format!("Paul <ref@example.org> wrote:\n> {OLD}");
        assert_eq!(plain(&format!("{order}{quote}")), order);
    }
}

#[test]
fn a_heading_is_known_even_where_some_of_its_labels_are_not() {
    for heading in [
        "Od: Paul <ref@example.org>\nWysłane: sobota\nDo: Ann\nTemat: x",
        "Lähettäjä: Paul\nLähetetty: 2. tammikuuta 2027 13.00\nVastaanottaja: Ann\nAihe: x",
        "Kimden: Paul\nGönderildi: 2 Ocak 2027 13:00\nKime: Ann\nKonu: x",
        "差出人: Paul <ref@example.org>\n送信日時: 2027年1月2日\n宛先: Ann\n件名: x",
    ] {
        assert_eq!(
            plain(&format!("{ORDERS}\n{heading}\n\n{OLD}")),
            ORDERS,
            "{heading}"
        );
    }
    let orders = format!("From: the top\n{ORDERS}Note: none\n");
    assert_eq!(plain(&orders), orders);
}

#[test]
fn a_bar_marks_a_quote_but_not_a_table() {
    assert_eq!(plain(&format!("{ORDERS}Paul wrote:\n| {OLD}")), ORDERS);
    assert_eq!(plain("| Bleu: | hold |"), "| Bleu: | hold |\n");
}

#[test]
fn words_that_are_struck_out_are_not_read() {
    let page = format!(
        "Bleu: march to <span style='text-decoration: line-through'>X</span> Hopeton<br><s>{OLD}</s><br>Blanc: hold"
    );
    assert_eq!(html(&page), ORDERS);
}

#[test]
fn an_attribution_goes_with_its_quote_in_any_language_and_wherever_it_wraps() {
    for attribution in [
        "On Sun, Jan 3, 2027 at 9:15\u{202f}PM Paul <\nref@example.org> wrote:",
        "On Sun, Jan 3, 2027 at 9:15 PM The Referee of Two Farms\n<ref@example.org>\nwrote:",
        "> On 3 Jan 2027, at 21:15, Paul wrote:",
        "Le dim. 3 janv. 2027 à 21:15, Paul <ref@example.org> a\nécrit\u{a0}:",
        "Am 03.01.27 um 21:15 schrieb Paul:",
        "Paul <ref@example.org> schrieb am So., 3. Jan. 2027, 21:15:",
        "2027年1月3日(日) 21:15 Paul <ref@example.org>:",
        "Paul wrote:",
        "------- Original Message -------\nOn Sunday, January 3rd, 2027 at 21:15, Paul wrote:",
    ] {
        assert_eq!(
            plain(&format!("{ORDERS}{attribution}\n\n> {OLD}\n")),
            ORDERS,
            "{attribution}"
        );
        assert_eq!(
            plain(&format!("{attribution}\n> {OLD}\n\n{ORDERS}")),
            ORDERS,
            "{attribution}"
        );
    }
}

#[test]
fn a_quote_without_marks_runs_to_the_end() {
    for cue in [
        "-----Original Message-----",
        "-------- Message d'origine --------",
        "---- On Sun, 03 Jan 2027 21:15:00 +0000 Paul <ref@example.org> wrote ----",
        "On Sunday, 3 January 2027 at 21:15:00 GMT, Paul <ref@example.org> wrote:",
        "*From:* Paul\n*Sent:* Sunday\n*To:* Ann\n*Subject:* Two Farms",
        "De\u{a0}: Paul\n\nEnvoyé\u{a0}: dimanche\n\nÀ\u{a0}: Ann\n\nObjet\u{a0}: Two Farms",
        "From: Paul Sent: Sunday To: Ann Subject: Two Farms",
        "Saatja: Paul <ref@example.org>\nSaadetud: 3. jaanuar 2027 21:15\nAdressaat: Ann\nTeema: X",
    ] {
        let letter = letter("plain", &format!("{ORDERS}\n{cue}\n\n{OLD}\n"));
        assert_eq!(words(&letter.body), ORDERS, "{cue}");
        assert_eq!(letter.body.quoted.last().unwrap(), OLD);
    }
    let glued = format!(
        "{}-------- Original message --------From: Paul {OLD}",
        ORDERS.trim()
    );
    assert_eq!(plain(&glued), ORDERS);
}

#[test]
fn orders_that_resemble_a_cue_are_kept() {
    for typed in [
        "On turn 3 I want this:\nBleu: hold\n",
        "A: hold\nDe: hold\nTo: hold\n",
        "Bleu -- march to the original camp by the west road -- then hold\n",
        "Message to Ney: the spy that you wrote of was sent from my camp\n",
        "Note: write to ann@example.org\nBleu: hold\nBlanc: hold\nRouge: hold\n",
        "This message is short.\nBleu: hold\n",
        "* Bleu: hold\n* Blanc: hold\n",
    ] {
        assert_eq!(plain(typed), typed);
    }
}

#[test]
fn every_programs_html_quote_is_left_out() {
    let new = "<div>Bleu: march to\n <b>Hope</b>ton</div><p>Blanc:&nbsp;hold</p>";
    for quote in [
        "<blockquote>OLD<blockquote>OLD</blockquote>OLD</blockquote>",
        "<div class='gmail_quote gmail_quote_container'><div class=gmail_attr>x</div>OLD</div>",
        "<div class=moz-cite-prefix>Paul wrote:<br></div><blockquote type=cite>OLD</blockquote>",
        "<div class=protonmail_quote>OLD</div>",
        "<div class=ydp1yahoo_quoted><div>OLD</div></div>",
        "<style>p {}</style><script>a<b; OLD</script><!-- OLD --><p style='display: none'>OLD</p>",
        "<div>&gt; OLD</div>",
    ] {
        let quote = quote.replace("OLD", OLD);
        assert_eq!(html(&format!("{new}{quote}")), ORDERS, "{quote}");
        assert_eq!(html(&format!("{quote}{new}")), ORDERS, "{quote}");
    }
    assert_eq!(
        html(&format!(
            "{new}<div><div id=x_divRplyFwdMsg>Paul</div></div>{OLD}"
        )),
        ORDERS
    );
}

#[test]
fn answers_typed_inside_gmails_wrapper_are_new() {
    let page = format!(
        "<div class=gmail_quote><div class=gmail_attr>Paul wrote:</div>\
         <blockquote class=gmail_quote>{OLD}</blockquote><div>Bleu: march to Hopeton</div>\
         <blockquote class=gmail_quote>{OLD}</blockquote><div>Blanc: hold</div></div>"
    );
    assert_eq!(html(&page), ORDERS);
}

#[test]
fn indents_lists_and_pasted_text_keep_their_lines() {
    assert_eq!(
        html("<blockquote style='border: none'>Bleu: hold</blockquote>"),
        "Bleu: hold\n"
    );
    assert_eq!(
        html("Bleu:<ul><li>loot<li><p>hold</p></ul>"),
        "Bleu:\n- loot\n- hold\n"
    );
    assert_eq!(html(&format!("<pre>{ORDERS}</pre>")), ORDERS);
    assert_eq!(
        html("<table><tr><td>Bleu:</td><td>hold</td></tr></table>"),
        "Bleu: hold\n"
    );
}

#[test]
fn flowed_lines_are_joined() {
    let joined = |kind, body| words(&letter(kind, body).body);
    let wrapped = "Bleu: march to \nHopeton\n> old \nBlanc: hold\n-- \nAnn";
    assert_eq!(joined("plain; format=flowed", wrapped), ORDERS);
    let split = "Bleu: march to Hope \nton\nBlanc: hold";
    assert_eq!(joined("plain; format=Flowed; delsp=yes", split), ORDERS);
}

#[test]
fn unseen_characters_and_link_debris_are_removed() {
    let typed = "\u{feff}*Bleu:*\u{a0}march\u{200b} to Hope\u{ad}ton<https://example.org/a>\r\n\
                 \tBlanc: hold [cid:image001.png@01D]";
    assert_eq!(plain(typed), ORDERS);
}

#[test]
fn windows_1252_is_read_under_either_label() {
    for label in ["windows-1252", "iso-8859-1"] {
        let headers = format!(
            "Content-Type: text/plain; charset={label}\nContent-Transfer-Encoding: quoted-printable"
        );
        assert_eq!(
            new_text(&mail(&headers, "L=E9ger =96 hold")),
            "Léger – hold\n",
            "{label}"
        );
    }
}

#[test]
fn a_signature_is_set_aside_and_remembered() {
    for start in [
        "-- ",
        "--",
        "This email and its attachments are confidential.",
    ] {
        let body = letter("plain", &format!("{ORDERS}{start}\n{OLD}")).body;
        assert_eq!(
            (
                words(&body).as_str(),
                body.signature.last().unwrap().as_str()
            ),
            (ORDERS, OLD)
        );
    }
}

#[test]
fn orders_below_a_phones_line_are_still_read() {
    assert_eq!(plain(&format!("Sent from my iPhone\n{ORDERS}")), ORDERS);
    assert_eq!(
        plain(&format!("{}Sent from my Galaxy", ORDERS.trim())),
        ORDERS
    );
}

#[test]
fn a_text_of_endless_lines_is_refused_and_not_half_read() {
    for (kind, line) in [
        ("plain", "x\n"),
        ("plain; format=flowed", "x\n"),
        ("html", "x<br>"),
        ("html", "<b>"),
    ] {
        let body = letter(kind, &(ORDERS.to_owned() + &line.repeat(line::MOST_LINES))).body;
        assert!(body.overlong && body.text().is_empty(), "{kind}");
    }
}

fn debris() -> impl Strategy<Value = String> {
    let pieces = vec![
        "\n",
        "\n",
        "\r",
        "> ",
        "-- ",
        "--",
        "*",
        "é",
        "İ",
        "<",
        ">",
        ":",
        " ",
        "On 3 ",
        "wrote:",
        "From: a@b.c",
        "To: x",
        "Original",
        "Sent from my ",
        "<blockquote>",
        "</blockquote>",
        "<li>",
        "</div>",
        "<div class=gmail_quote>",
        "<https://",
        "\u{200b}",
        "21:15 2027",
    ];
    proptest::collection::vec(proptest::sample::select(pieces), 0..40).prop_map(|p| p.concat())
}

fn samples() -> Vec<Vec<u8>> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/mail"));
    let mut samples: Vec<_> = folder
        .unwrap()
        .map(|entry| std::fs::read(entry.unwrap().path()).unwrap())
        .collect();
    samples.sort();
    samples
}

/// A sample mail with stretches cut out, and junk or pieces of another put in.
fn damaged() -> impl Strategy<Value = Vec<u8>> {
    use proptest::{collection::vec, sample};
    let piece = (
        sample::select(samples()),
        any::<sample::Index>(),
        0..200usize,
    )
        .prop_map(|(other, at, length)| {
            other[at.index(other.len())..]
                .iter()
                .take(length)
                .copied()
                .collect()
        });
    let junk = prop_oneof![
        vec(any::<u8>(), 0..4),
        debris().prop_map(String::into_bytes),
        piece
    ];
    let edits = vec((any::<sample::Index>(), 0..30usize, junk), 1..6);
    (sample::select(samples()), edits).prop_map(|(mut raw, edits)| {
        for (at, cut, junk) in edits {
            let at = at.index(raw.len());
            raw.splice(at..raw.len().min(at + cut), junk);
        }
        raw
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_mail_gives_clean_text_or_none(raw in damaged()) {
        let forwarded = Letter::forwarded(&raw).into_iter().map(|letter| letter.body.text());
        for text in forwarded.chain([new_text(&raw)]) {
            prop_assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
        }
    }

    #[test]
    fn orders_at_the_top_survive_whatever_follows(rest in debris()) {
        let page = format!("<pre>{ORDERS}\n</pre>{rest}");
        let text = format!("{ORDERS}\n{rest}");
        prop_assert!(html(&page).starts_with(ORDERS) && plain(&text).starts_with(ORDERS));
    }

    #[test]
    fn a_marked_quote_is_never_new_whatever_surrounds_it(above in debris(), below in debris()) {
        let text = format!("{above}\n> {OLD}\n{below}");
        prop_assert!(!plain(&text).contains(OLD));
    }
}
