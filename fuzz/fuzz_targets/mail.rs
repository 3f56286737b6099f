//! No message or page makes the mail reader panic or hang.

#![no_main]

use galloper::mail::read::{Letter, new_text, page_text};

libfuzzer_sys::fuzz_target!(|raw: &[u8]| {
    new_text(raw);
    for letter in Letter::forwarded(raw) {
        letter.body.text();
    }
    page_text(&String::from_utf8_lossy(raw));
});
