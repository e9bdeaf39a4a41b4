//! What environment variables say about the terminal.
//!
//! A terminal inherits the variables of the one that started it, so they may describe another
//! program. They are therefore believed when they take an ability away, and never grant an image
//! protocol or rare glyphs.

use crate::tui::abilities::Depth;

/// xterm has had full colour since this version, but removes `COLORTERM`.
const FIRST_FULL_COLOUR_XTERM: u32 = 331;

pub(super) struct Environment {
    /// The value of `TERM`.
    pub term: String,
    pub depth: Depth,
    pub is_utf8: bool,
    /// Whether there are signs of tmux, GNU screen or zellij.
    pub suggests_multiplexer: bool,
    /// True on Windows when no terminal program has announced itself.
    pub suggests_windows_console: bool,
}

impl Environment {
    pub fn of_process() -> Self {
        Self::read(|name| std::env::var(name).ok(), cfg!(windows))
    }

    pub fn read(variable: impl Fn(&str) -> Option<String>, is_windows: bool) -> Self {
        let first = |names: &[&str]| {
            names.iter().find_map(|name| variable(name).filter(|value| !value.is_empty()))
        };
        let is_any_set = |names: &[&str]| first(names).is_some();
        let term = first(&["TERM"]).unwrap_or_default();

        // GNU screen passes `COLORTERM` on, but reads a full colour's numbers as separate codes.
        let is_gnu_screen =
            is_any_set(&["STY"]) || term.starts_with("screen") && !is_any_set(&["TMUX"]);
        let xterm_version = first(&["XTERM_VERSION"])
            .and_then(|text| text.trim_matches(|c: char| !c.is_ascii_digit()).parse::<u32>().ok());
        let claims_full_colour = is_windows
            || matches!(first(&["COLORTERM"]).as_deref(), Some("truecolor" | "24bit"))
            || term.ends_with("direct")
            || term.starts_with("xterm") && xterm_version >= Some(FIRST_FULL_COLOUR_XTERM);
        let signs_of_256 = ["256", "kitty", "alacritty", "ghostty", "foot", "wezterm"];
        let depth = if is_any_set(&["NO_COLOR"]) || term == "dumb" || term.starts_with("vt1") {
            Depth::Mono
        } else if claims_full_colour && !is_gnu_screen && term != "linux" {
            Depth::TrueColour
        } else if signs_of_256.iter().any(|sign| term.contains(sign)) {
            Depth::Indexed256
        } else {
            Depth::Ansi16
        };

        // A locale that names no encoding is usually one that nobody set, in a UTF-8 terminal.
        let locale = first(&["LC_ALL", "LC_CTYPE", "LANG"]).unwrap_or_default().to_lowercase();
        let names_another_encoding = locale.contains('.') && !locale.contains(".utf");
        Self {
            depth,
            is_utf8: !matches!(locale.as_str(), "c" | "posix") && !names_another_encoding,
            suggests_multiplexer: is_any_set(&["TMUX", "STY", "ZELLIJ"])
                || term.starts_with("tmux")
                || term.starts_with("screen"),
            suggests_windows_console: is_windows
                && !is_any_set(&["WT_SESSION", "TERM_PROGRAM", "TERM"]),
            term,
        }
    }
}
