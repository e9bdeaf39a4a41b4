//! What is known about the terminal, and what it can therefore show.
//!
//! Only the terminal's own replies count as evidence for pixels or for rare glyphs. Without that
//! evidence the choice is one that cannot leave the window blank or garbled.

use crossterm::terminal::WindowSize;

use super::environment::Environment;
use super::images::SixelLimits;
use super::reply::{self, TerminalReply};
use crate::render::{Graphics, Paint};
use crate::tui::abilities::{Abilities, Depth};

/// No query tells whether a terminal has the glyphs of Unicode's legacy computing blocks. These
/// draw them without a font, from these versions on.
const SOLID_GLYPHS: [(&str, (u32, u32), Graphics); 9] = [
    ("kitty", (0, 40), Graphics::Octants),
    ("kitty", (0, 20), Graphics::Sextants),
    ("ghostty", (1, 2), Graphics::Octants),
    ("ghostty", (1, 0), Graphics::Sextants),
    ("foot", (1, 20), Graphics::Octants),
    ("foot", (1, 8), Graphics::Sextants),
    ("wezterm", (20_210_814, 0), Graphics::Sextants),
    ("vte", (7800, 0), Graphics::Octants),
    ("vte", (6200, 0), Graphics::Sextants),
];
/// These hide which terminal is behind them, and may claim images that it cannot show.
const MULTIPLEXERS: [&str; 3] = ["tmux", "screen", "zellij"];
/// A character larger than this is a wrong answer, and would make pictures of any size.
const LARGEST_CHARACTER: u16 = 256;

pub(super) struct Profile {
    environment: Environment,
    /// The program and its version as the terminal itself gave them, in lower case.
    name: Option<String>,
    /// Whether every reply has come. Until then a later one may yet rule pixels out.
    has_finished_replying: bool,
    has_wide_blocks: bool,
    is_plain_vt100: bool,
    speaks_kitty: bool,
    speaks_sixel: bool,
    has_pixel_mouse: bool,
    /// The size of a character as the system has it, and as the terminal tells it.
    measured_character: Option<(u16, u16)>,
    told_character: Option<(u16, u16)>,
    pub sixel_limits: SixelLimits,
}

impl Profile {
    pub fn new(environment: Environment) -> Self {
        Self {
            environment,
            name: None,
            has_finished_replying: false,
            has_wide_blocks: false,
            is_plain_vt100: false,
            speaks_kitty: false,
            speaks_sixel: false,
            has_pixel_mouse: false,
            measured_character: None,
            told_character: None,
            sixel_limits: SixelLimits::default(),
        }
    }

    /// All that is worth asking, or nothing if there will be no replies.
    pub fn questions(&self, about_background: bool) -> Vec<u8> {
        let Environment { term, depth, suggests_multiplexer, .. } = &self.environment;
        let asks_background = about_background && *depth != Depth::Mono;
        match term.as_str() {
            "dumb" => Vec::new(),
            // The Linux console prints what it does not know.
            "linux" => reply::ASK_STATUS.to_vec(),
            _ => [
                if asks_background { reply::ASK_BACKGROUND } else { b"" },
                // tmux and screen would take this for a new title.
                if *suggests_multiplexer { b"" } else { reply::ASK_KITTY },
                reply::ASK_CHARACTER_SIZE,
                reply::ASK_SIXEL_LIMITS,
                reply::ASK_PIXEL_MOUSE,
                reply::ASK_NAME,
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

    /// Works out a character's size from the window's. The window may count a border and part of a
    /// row as well, so the size from before a resize is kept if it still fits.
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
            TerminalReply::Background(_) => {}
            TerminalReply::Status => self.has_finished_replying = true,
            TerminalReply::SpeaksKitty => self.speaks_kitty = true,
            TerminalReply::Features { has_sixel, is_plain_vt100 } => {
                (self.speaks_sixel, self.is_plain_vt100) = (has_sixel, is_plain_vt100);
                self.has_finished_replying = true;
            }
            TerminalReply::CharacterSize(width, height) => {
                self.told_character = Some((width, height))
            }
            TerminalReply::LargestSixel(width, height) => self.sixel_limits.size = (width, height),
            TerminalReply::SixelColours(count) => self.sixel_limits.colours = count.into(),
            TerminalReply::HasPixelMouse => self.has_pixel_mouse = true,
            TerminalReply::Name(ref name) => self.name = Some(name.to_lowercase()),
            TerminalReply::VteVersion(version) => {
                self.name.get_or_insert_with(|| format!("vte({version})"));
            }
            TerminalReply::BlockWidth(columns) => self.has_wide_blocks |= columns > 1,
        }
    }

    pub fn abilities(&self) -> Abilities {
        let is_likely = |&(width, height): &(u16, u16)| width.max(height) <= LARGEST_CHARACTER;
        let character = self.told_character.or(self.measured_character).filter(is_likely);
        let protocols = self.protocols();
        let best_protocol = protocols.iter().copied().find(|&protocol| self.is_safe(protocol));
        // iTerm2 measures its window in pixels and the mouse in points, and tells no size itself.
        let has_exact_mouse = self.has_pixel_mouse && self.told_character.is_some();
        Abilities {
            protocols,
            best_protocol: best_protocol.filter(|_| character.is_some()),
            glyphs: self.glyphs(),
            depth: self.environment.depth,
            character,
            pixel_mouse: (has_exact_mouse && character.is_some())
                .then(|| self.is_named("kitty").into()),
        }
    }

    fn is_named(&self, program: &str) -> bool {
        self.name.as_ref().is_some_and(|name| name.starts_with(program))
    }

    /// A name outweighs the environment, which a window opened from a multiplexer inherits.
    fn is_multiplexed(&self) -> bool {
        match self.name {
            Some(_) => MULTIPLEXERS.iter().any(|program| self.is_named(program)),
            None => self.environment.suggests_multiplexer,
        }
    }

    fn has_blocks(&self) -> bool {
        self.environment.is_utf8 && !self.has_wide_blocks
    }

    /// The image protocols that it speaks, the quickest first.
    fn protocols(&self) -> Vec<Graphics> {
        let shows_images = self.has_finished_replying
            && self.has_blocks()
            && self.environment.depth != Depth::Mono
            && !self.is_multiplexed();
        let all = [
            (Graphics::Iterm, self.is_named("iterm") || self.is_named("wezterm")),
            (Graphics::Kitty, self.speaks_kitty),
            (Graphics::Sixel, self.speaks_sixel),
        ];
        let spoken = all.into_iter().filter(|&(_, is_spoken)| is_spoken && shows_images);
        spoken.map(|(protocol, _)| protocol).collect()
    }

    /// Whether a protocol that the terminal speaks will also look right, with no questions asked.
    fn is_safe(&self, protocol: Graphics) -> bool {
        match protocol {
            Graphics::Sixel => self.sixel_limits.colours >= Paint::COUNT,
            // iTerm2 asks the person before it shows each file. Only its sixel is known not to.
            _ => !self.is_named("iterm"),
        }
    }

    fn glyphs(&self) -> Graphics {
        let Environment { term, suggests_windows_console, .. } = &self.environment;
        // The console of Windows 10 calls itself a plain VT100, also at the far end of SSH.
        let is_windows_console =
            self.name.is_none() && (self.is_plain_vt100 || *suggests_windows_console);
        let lacks_braille = is_windows_console
            || term == "linux"
            || term.starts_with("mlterm")
            || self.is_named("mlterm");
        if !self.has_blocks() {
            return Graphics::Ascii;
        } else if lacks_braille {
            return Graphics::Blocks;
        }
        let name = self.name.as_deref().unwrap_or_default();
        let mut numbers =
            name.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
        let version = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
        let solid = SOLID_GLYPHS
            .iter()
            .find(|(program, since, _)| self.is_named(program) && version >= *since);
        solid.map_or(Graphics::Braille, |&(_, _, glyphs)| glyphs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slack_around_the_characters_is_not_taken_for_a_new_font() {
        let mut profile = Profile::new(Environment::read(|_| None, false));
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
}
