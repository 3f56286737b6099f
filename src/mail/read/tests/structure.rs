//! Parts, files, forwards, and mail that no person wrote.

use super::*;

fn mixed(parts: &[&str]) -> Letter {
    let parts: String = parts.iter().map(|part| format!("--b\n{part}\n")).collect();
    Letter::read(&mail(
        "Content-Type: multipart/mixed; boundary=b",
        &(parts + "--b--\n"),
    ))
    .unwrap()
}

#[test]
fn every_text_part_is_read() {
    let picture = "Content-Type: image/png\nContent-ID: <logo>\n\nx";
    let letter = mixed(&[
        "\nBleu: march to Hopeton",
        picture,
        "Content-Type: text/html\n\nBlanc: hold",
    ]);
    assert_eq!(
        (words(&letter.body).as_str(), letter.attachments.len()),
        (ORDERS, 0)
    );
}

#[test]
fn an_attached_file_keeps_its_bytes_and_one_that_cannot_be_read_is_named() {
    let letter = mixed(&[
        "\nSee attached",
        "Content-Type: text/plain; name=orders.txt\nContent-Transfer-Encoding: base64\n\n//5CAA==",
        "Content-Type: application/msword; name=orders.doc\n\nx",
    ]);
    let files: Vec<_> = letter
        .attachments
        .iter()
        .map(|f| (&*f.name, f.bytes.as_deref()))
        .collect();
    assert_eq!(
        files,
        [
            ("orders.txt", Some(b"\xff\xfeB\0".as_slice())),
            ("orders.doc", None)
        ]
    );
}

#[test]
fn mail_that_no_person_wrote_is_known() {
    for headers in [
        "auto-submitted: Auto-Replied",
        "Return-Path: <>",
        "X-Autoreply: yes",
        "Precedence: auto_reply",
        "Subject: Automatic reply: Two Farms",
        "Content-Disposition: reaction",
    ] {
        assert_eq!(
            Letter::read(&mail(headers, ORDERS)).unwrap().origin,
            Origin::Machine,
            "{headers}"
        );
    }
    let reaction = "Content-Type: text/vnd.google.email-reaction+json\n\n{}";
    assert_eq!(mixed(&["\nAnn reacted", reaction]).origin, Origin::Machine);
    for headers in ["Auto-Submitted: no", "X-Auto-Response-Suppress: DR, OOF"] {
        assert_eq!(new_text(&mail(headers, ORDERS)), ORDERS);
    }
}

#[test]
fn a_failure_is_a_bounce_and_a_delay_is_not() {
    let report = |action: &str| {
        let kind = "Content-Type: multipart/report; report-type=delivery-status; boundary=b";
        let body = format!(
            "--b\nContent-Type: message/delivery-status\n\nFinal-Recipient: rfc822; Bob@example.org\n\
             Action: {action}\nDiagnostic-Code: smtp; 550 no such user\n--b--\n"
        );
        Letter::read(&mail(kind, &body)).unwrap().origin
    };
    let Origin::Bounce(bounce) = report("failed") else {
        panic!("not a bounce")
    };
    assert_eq!(
        (&*bounce.recipients[0], &*bounce.reason),
        ("bob@example.org", "550 no such user")
    );
    assert_eq!(report("delayed"), Origin::Machine);
}

#[test]
fn two_senders_are_no_sender() {
    assert_eq!(letter("plain", "").from.unwrap(), "ann@example.org");
    assert_eq!(
        Letter::read(&mail("From: bob@example.org", ""))
            .unwrap()
            .from,
        None
    );
}

#[test]
fn a_forward_is_unwrapped_however_it_was_made() {
    let heading = "From: Bob <bob@example.org>\nDate: Monday\nSubject: Re: Farms [KEY]\nTo: Ann";
    let inner = format!("{heading}\n\n{ORDERS}\nPaul wrote:\n> {OLD}\n");
    let marked: String = inner.lines().map(|line| format!("> {line}\n")).collect();
    let page = inner.replace('<', "&lt;").replace('\n', "<br>");
    for (headers, body) in [
        (
            "Subject: x",
            format!("FYI\n---------- Forwarded message ---------\n{inner}"),
        ),
        (
            "Subject: x",
            format!("Begin forwarded message:\n\n{marked}\nRouge: hold"),
        ),
        ("Subject: FW: x", format!("________\n{inner}")),
        (
            "Subject: Fwd: x\nContent-Type: text/html",
            format!("<div class=gmail_quote>{page}</div>"),
        ),
        (
            "Content-Type: multipart/mixed; boundary=b",
            format!("--b\n\nFYI\n--b\nContent-Type: message/rfc822\n\n{inner}\n--b--"),
        ),
    ] {
        let letters = Letter::forwarded(&mail(headers, &body));
        let [letter] = letters.as_slice() else {
            panic!("{body}")
        };
        assert_eq!(letter.from.as_deref(), Some("bob@example.org"), "{body}");
        assert_eq!(
            (&*letter.subject, &*words(&letter.body)),
            ("Re: Farms [KEY]", ORDERS),
            "{body}"
        );
    }
    assert_eq!(
        Letter::forwarded(&mail("Subject: Re: x", &format!("{ORDERS}\n{inner}"))),
        []
    );
}
