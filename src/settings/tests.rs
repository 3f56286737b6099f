use jiff::Timestamp;

use super::*;

fn read(text: &str) -> Settings {
    Settings::parse(text, Path::new("game")).unwrap()
}

fn refusal(text: &str) -> String {
    Settings::parse(text, Path::new("game"))
        .unwrap_err()
        .to_string()
}

fn account(mail: &str) -> Account {
    read(&format!("from: ref@example.org\nmail: {mail}"))
        .account
        .unwrap()
}

fn moment(text: &str) -> Timestamp {
    text.parse().unwrap()
}

fn due(deadline: &str, opened: &str) -> String {
    let schedule = read(&format!("time_zone: Europe/London\ndeadline: {deadline}")).schedule;
    schedule
        .deadline(1, Some(moment(opened)))
        .unwrap()
        .to_string()
}

fn form() -> String {
    let players = [
        ("French", Some("Ann <ann@example.org>")),
        ("Sir John: Bt", Some("built-in")),
        ("No", None),
    ];
    Settings::form("Two\nFarms", Some("ref@example.org"), &players).unwrap()
}

#[test]
fn the_form_reads_back_as_it_was_filled_in() {
    let settings = read(&form());
    assert_eq!(
        settings.address("french").unwrap().as_str(),
        "ann@example.org"
    );
    assert_eq!(settings.player("Sir John: Bt"), Some(&Player::BuiltIn));
    assert_eq!(settings.player("No"), None);
    assert_eq!(settings.referee().unwrap().as_str(), "ref@example.org");
    assert!(settings.account.is_none() && settings.may_see("French"));
}

#[test]
fn naming_a_provider_in_the_form_is_enough() {
    let settings = read(&form().replace("provider:", "provider: Gmail"));
    assert_eq!(settings.account.unwrap().user, "ref@example.org");
}

#[test]
fn the_form_refuses_what_is_not_one_address() {
    for bad in [
        "ann",
        "a@example.org, b@example.org",
        "x\nBcc: <b@example.org>",
        "<a@b.org>,<c@d.org>",
    ] {
        assert!(
            Settings::form("T", None, &[("French", Some(bad))]).is_err(),
            "{bad}"
        );
    }
}

#[test]
fn changing_a_player_keeps_every_other_line() {
    let player = Player::parse("bob@example.org").unwrap();
    let changed = Settings::with_player(&form(), "French", &player).unwrap();
    assert_eq!(changed, form().replace("ann@", "bob@"));
    let inline = "players: {French: a@example.org, British: b@example.org}";
    assert!(Settings::with_player(inline, "French", &player).is_err());
}

#[test]
fn presets_name_their_providers_servers() {
    let shown = |server: Option<Server>| server.map(|s| format!("{s} {:?}", s.security)).unwrap();
    for (provider, imap, smtp, login) in [
        (
            "gmail",
            "imap.gmail.com port 993 Tls",
            "smtp.gmail.com port 465 Tls",
            Login::Password,
        ),
        (
            "fastmail",
            "imap.fastmail.com port 993 Tls",
            "smtp.fastmail.com port 465 Tls",
            Login::Password,
        ),
        (
            "Outlook.com",
            "outlook.office365.com port 993 Tls",
            "smtp-mail.outlook.com port 587 StartTls",
            Login::OAuth2,
        ),
    ] {
        let account = account(&format!("{{provider: {provider}}}"));
        assert_eq!(account.login, login);
        assert_eq!([shown(account.imap), shown(account.smtp)], [imap, smtp]);
    }
}

#[test]
fn a_plain_connection_is_only_for_loopback() {
    for host in ["localhost", "127.0.0.1", "'::1'"] {
        let smtp = account(&format!("{{smtp: {{host: {host}, security: plain}}}}")).smtp;
        assert_eq!(smtp.unwrap().security, Security::Plain);
    }
    for host in ["mail.example.org", "127.0.0.1.example.org", "192.0.2.1"] {
        let text = format!("from: r@example.org\nmail:\n  smtp: {{host: {host}, security: plain}}");
        assert!(
            refusal(&text).contains("line 3: a plain connection"),
            "{host}"
        );
    }
}

#[test]
fn a_password_in_the_file_is_refused_and_not_repeated() {
    for line in ["password: hunter2!", "password_env: hunter2!"] {
        let told = refusal(&format!(
            "from: r@example.org\nmail:\n  provider: gmail\n  {line}"
        ));
        assert!(
            told.contains("line 4") && !told.contains("hunter2"),
            "{told}"
        );
    }
}

#[test]
fn every_mistake_is_told_at_once_with_its_line() {
    let told = refusal("from: ref\ndeadline: soon\ntime_zone: London\nremind: often\n");
    assert!(
        (1..=4).all(|line| told.contains(&format!("line {line}: "))),
        "{told}"
    );
}

#[test]
fn a_misspelt_commander_is_refused_with_a_suggestion() {
    let settings = read("players: {sir-john: a@example.org}\nseat: Frnch");
    let told = settings
        .check_names(["French", "Sir John"])
        .unwrap_err()
        .to_string();
    assert!(
        told.starts_with("game.yaml, line 2") && told.contains("`French`"),
        "{told}"
    );
    assert!(!settings.may_see("Sir John"));
}

#[test]
fn a_weekly_deadline_keeps_to_the_referees_clock_when_it_changes() {
    assert_eq!(
        due("Sunday 20:00", "2027-03-20T10:00Z"),
        "2027-03-21T20:00:00Z"
    );
    assert_eq!(
        due("Sundays at 8 pm", "2027-03-21T20:00Z"),
        "2027-03-28T19:00:00Z"
    );
    assert_eq!(
        due("Wed, Sun 20:00", "2027-03-21T20:00Z"),
        "2027-03-24T20:00:00Z"
    );
}

#[test]
fn a_deadline_leaves_at_least_twelve_hours() {
    assert_eq!(
        due("daily 8pm", "2027-01-04T08:00Z"),
        "2027-01-04T20:00:00Z"
    );
    assert_eq!(
        due("daily 8pm", "2027-01-04T08:01Z"),
        "2027-01-05T20:00:00Z"
    );
}

#[test]
fn a_length_of_time_counts_from_the_dispatches() {
    assert_eq!(due("3 days", "2027-01-04T08:00Z"), "2027-01-07T08:00:00Z");
    assert_eq!(due("1 day", "2027-01-04T08:00Z"), "2027-01-05T08:00:00Z");
    assert_eq!(read("deadline: 3 days").schedule.deadline(1, None), None);
}

#[test]
fn a_date_holds_for_its_own_turn_only() {
    let schedule =
        read("time_zone: Europe/Paris\ndeadline_for_turn: {2: 2027-02-01 20:00}").schedule;
    assert_eq!(
        schedule.deadline(2, None),
        Some(moment("2027-02-01T19:00Z"))
    );
    assert_eq!(
        schedule.show(moment("2027-02-01T19:00Z")),
        "Monday 1 February, 20:00 CET"
    );
    assert_eq!(schedule.deadline(3, None), None);
}

#[test]
fn only_the_latest_reminder_since_the_turn_opened_is_due() {
    let schedule = read("remind: [5 days, 24 hours, 2h]").schedule;
    let (opened, due) = (moment("2027-01-04T00:00Z"), moment("2027-01-07T00:00Z"));
    let at = |now| schedule.reminder(opened, due, moment(now));
    assert_eq!(at("2027-01-05T00:00Z"), None);
    assert_eq!(at("2027-01-06T23:00Z"), Some(moment("2027-01-06T22:00Z")));
    assert_eq!(at("2027-01-07T00:00Z"), None);
}

#[test]
fn a_misspelt_key_hides_no_other_fault() {
    let text = "form: a@example.org\ndeadline: soon\napprove: maybe\n";
    let problems = Settings::parse(text, std::path::Path::new("")).unwrap_err();
    let lines: Vec<_> = problems.into_iter().map(|problem| problem.line).collect();
    assert_eq!(lines, [Some(1), Some(2), Some(3)]);
}
