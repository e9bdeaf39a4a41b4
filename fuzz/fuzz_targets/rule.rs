//! Any text is refused, or is a rule that survives being written.

#![no_main]

use lifelab::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Rule>() {
        Ok(rule) => assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
