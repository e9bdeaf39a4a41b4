//! What is known about the terminal, from its environment and its replies, and what follows.

use crossterm::terminal::WindowSize;

use super::reply::{self, TerminalReply};
use crate::picture::{Abilities, Graphics};

/// No query tells whether a terminal has the glyphs of Unicode's legacy computing blocks. These
/// draw them without a font, from these versions on.
const SOLID_GLYPHS: [(&str, (u32, u32), Graphics); 8] = [
    ("kitty", (0, 40), Graphics::Octants),
    ("kitty", (0, 20), Graphics::Sextants),
    ("ghostty", (1, 0), Graphics::Octants),
    ("foot", (1, 20), Graphics::Octants),
    ("foot", (1, 8), Graphics::Sextants),
    ("wezterm", (20_210_814, 0), Graphics::Sextants),
    ("vte", (7800, 0), Graphics::Octants),
    ("vte", (6200, 0), Graphics::Sextants),
];
/// A character larger than this is a wrong answer, and would make pictures of any size.
const LARGEST_CHARACTER: u16 = 256;

#[derive(Default)]
pub(super) struct Profile {
    /// The value of `TERM`.
    kind: String,
    /// The program and its version, in lower case.
    name: String,
    lacks_blocks: bool,
    /// With `NO_COLOR`, images are shown only when asked for.
    lacks_colour: bool,
    speaks_kitty: bool,
    speaks_sixel: bool,
    has_pixel_mouse: bool,
    /// The size of a character as the system has it, and as the terminal tells it.
    measured_character: Option<(u16, u16)>,
    told_character: Option<(u16, u16)>,
    pub largest_sixel: Option<(u16, u16)>,
}

impl Profile {
    pub fn from_environment(variable: impl Fn(&str) -> Option<String>, has_colour: bool) -> Self {
        let first = |names: &[&str]| {
            names.iter().find_map(|name| variable(name).filter(|it| !it.is_empty()))
        };
        let vte = variable("VTE_VERSION").map(|version| format!("vte({version})"));
        // A locale that names no encoding is usually one that nobody set, in a UTF-8 terminal.
        let locale = first(&["LC_ALL", "LC_CTYPE", "LANG"]).unwrap_or_default().to_lowercase();
        let is_plain =
            first(&["LC_ALL", "LC_CTYPE", "LANG"]).is_some_and(|it| it == "C" || it == "POSIX");
        Self {
            kind: variable("TERM").unwrap_or_default(),
            name: first(&["TERM_PROGRAM", "LC_TERMINAL"])
                .or(vte)
                .unwrap_or_default()
                .to_lowercase(),
            lacks_blocks: is_plain || locale.contains('.') && !locale.contains(".utf"),
            lacks_colour: !has_colour,
            ..Self::default()
        }
    }

    /// tmux and screen pass no images on, and hide which terminal is behind them.
    fn is_multiplexed(&self) -> bool {
        [&self.kind, &self.name].iter().any(|it| it.starts_with("tmux") || it.starts_with("screen"))
    }

    /// All that is worth asking, or nothing if there will be no replies.
    pub fn questions(&self, about_background: bool) -> Vec<u8> {
        match self.kind.as_str() {
            // Windows delivers replies differently.
            _ if cfg!(windows) => Vec::new(),
            "dumb" => Vec::new(),
            // The Linux console prints what it does not know.
            "linux" => reply::ASK_STATUS.to_vec(),
            _ => [
                if about_background && !self.lacks_colour { reply::ASK_BACKGROUND } else { b"" },
                // tmux would take this for the pane's new title.
                if self.is_multiplexed() { b"" } else { reply::ASK_KITTY },
                reply::ASK_CHARACTER_SIZE,
                reply::ASK_FEATURES,
                reply::ASK_BLOCK_WIDTH,
                reply::ASK_STATUS,
            ]
            .concat(),
        }
    }

    pub fn tells_character_size(&self) -> bool {
        self.told_character.is_some()
    }

    /// Works out a character's size from the window's. That may count a border and part of a row as
    /// well, so the size from before a resize is kept if it still fits.
    pub fn measure(&mut self, window: Option<WindowSize>) {
        let side = |pixels: u16, count: u16, before: Option<u16>| {
            let fits =
                |&size: &u16| (pixels / size).checked_sub(count).is_some_and(|spare| spare < 2);
            before.filter(fits).or(pixels.checked_div(count)).filter(|&size| size > 0)
        };
        let (width, height) = self.measured_character.unzip();
        self.measured_character = window
            .and_then(|it| side(it.width, it.columns, width).zip(side(it.height, it.rows, height)));
    }

    pub fn learn(&mut self, reply: &TerminalReply) {
        match *reply {
            TerminalReply::Status | TerminalReply::Background(_) => {}
            TerminalReply::SpeaksKitty => self.speaks_kitty = true,
            TerminalReply::Features { has_sixel } => self.speaks_sixel = has_sixel,
            TerminalReply::CharacterSize(width, height) => {
                self.told_character = Some((width, height))
            }
            TerminalReply::LargestSixel(width, height) => {
                self.largest_sixel = Some((width, height))
            }
            TerminalReply::HasPixelMouse => self.has_pixel_mouse = true,
            TerminalReply::Name(ref name) => self.name = name.to_lowercase(),
            TerminalReply::BlockWidth(columns) => self.lacks_blocks |= columns > 1,
        }
    }

    pub fn abilities(&self) -> Abilities {
        let speaks_iterm = ["iterm", "wezterm"].iter().any(|name| self.name.starts_with(name));
        // Those that speak iTerm2's protocol as well as kitty's are quicker with their own.
        let known = [
            (Graphics::Iterm, speaks_iterm),
            (Graphics::Kitty, self.speaks_kitty),
            (Graphics::Sixel, self.speaks_sixel),
        ];
        let shows_images = !self.is_multiplexed() && !self.lacks_colour && !self.lacks_blocks;
        let spoken = known.into_iter().filter(|&(_, is_spoken)| is_spoken && shows_images);
        let is_likely = |&(width, height): &(u16, u16)| width.max(height) <= LARGEST_CHARACTER;
        Abilities {
            protocols: spoken.map(|(protocol, _)| protocol).collect(),
            glyphs: self.glyphs(),
            character: self.told_character.or(self.measured_character).filter(is_likely),
            pixel_mouse: self.has_pixel_mouse.then(|| self.name.starts_with("kitty").into()),
        }
    }

    fn glyphs(&self) -> Graphics {
        if self.lacks_blocks {
            return Graphics::Ascii;
        }
        // Their fonts have no Braille.
        if self.kind == "linux"
            || [&self.kind, &self.name].iter().any(|it| it.starts_with("mlterm"))
        {
            return Graphics::Blocks;
        }
        let mut numbers =
            self.name.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
        let version = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
        let solid = SOLID_GLYPHS
            .iter()
            .find(|(name, since, _)| self.name.starts_with(name) && version >= *since);
        solid.filter(|_| !self.is_multiplexed()).map_or(Graphics::Braille, |&(_, _, glyphs)| glyphs)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use Graphics::*;

    #[test]
    fn slack_around_the_characters_is_not_taken_for_a_new_font() {
        let mut profile = Profile::default();
        for (width, height, columns, rows, size) in [
            (724, 460, 80, 24, Some((9, 19))),
            (600, 400, 66, 20, Some((9, 19))),
            (600, 400, 49, 15, Some((12, 26))),
            (0, 0, 80, 24, None),
        ] {
            profile.measure(Some(WindowSize { width, height, columns, rows }));
            assert_eq!(profile.abilities().character, size);
        }
    }

    #[test]
    fn each_terminal_gets_what_it_can_show() {
        let cases: [(&str, &[&str], &[Graphics], Graphics); 11] = [
            ("TERM=xterm-kitty", &["_Gi=31;OK", "P>|kitty(0.41.1)", "[?62;c"], &[Kitty], Octants),
            ("TERM=xterm-kitty", &["_Gi=31;OK", "P>|kitty(0.26.5)"], &[Kitty], Sextants),
            ("TERM=xterm", &["[?63;1;2;4;6c", "[2;2R"], &[Sixel], Braille),
            ("TERM=xterm", &["_Gi=31;EINVAL:no", "[?64;1;2c"], &[], Braille),
            ("TERM=xterm", &["[2;3R"], &[], Ascii),
            ("TERM=mlterm", &["[?63;4c"], &[Sixel], Blocks),
            ("TERM=tmux-256color VTE_VERSION=7800", &["[?1;2;4c"], &[], Braille),
            ("VTE_VERSION=7800 LANG=en_GB.utf8", &[], &[], Octants),
            ("TERM_PROGRAM=iTerm.app", &["[?62;4c"], &[Iterm, Sixel], Braille),
            ("TERM=linux", &[], &[], Blocks),
            ("LANG=de_DE.ISO-8859-1", &[], &[], Ascii),
        ];
        for (environment, replies, protocols, glyphs) in cases {
            let variable = |name: &str| {
                environment
                    .split(' ')
                    .find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
            };
            let mut profile = Profile::from_environment(variable, true);
            let read = |reply| TerminalReply::parse(format!("\x1b{reply}").as_bytes());
            replies.iter().filter_map(read).for_each(|reply| profile.learn(&reply));
            let found = profile.abilities();
            assert_eq!((&found.protocols[..], found.glyphs), (protocols, glyphs), "{environment}");
        }
    }
}
