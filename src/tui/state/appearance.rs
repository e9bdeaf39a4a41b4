//! How the board looks: its colours, its graphics mode, and what moves.

use crate::render::{Colours, Graphics, Renderer, Rgb, Surface, Theme};
use crate::tui::abilities::{Abilities, Depth};

/// The choices that flags and the config make.
#[derive(Clone, Copy)]
pub(crate) struct Preferences {
    pub theme: &'static Theme,
    pub background: Rgb,
    /// `None` leaves it to what the terminal can do.
    pub graphics: Option<Graphics>,
    pub has_trails: bool,
    pub glides: bool,
}

pub(crate) struct Appearance {
    preferences: Preferences,
    abilities: Abilities,
    /// Pixels have proved too slow for the terminal or the link.
    has_fallen_back: bool,
    is_board_only: bool,
}

impl Appearance {
    pub(super) fn new(preferences: Preferences, abilities: Abilities) -> Self {
        Self { preferences, abilities, has_fallen_back: false, is_board_only: false }
    }

    pub fn colours(&self) -> Colours {
        self.preferences.theme.on(self.preferences.background)
    }

    /// Draws files as the screen is drawn.
    pub(super) fn renderer(&self) -> Renderer {
        let Preferences { theme, background, has_trails, .. } = self.preferences;
        Renderer::new().theme(theme).on(background).trails(has_trails)
    }

    pub fn has_trails(&self) -> bool {
        self.preferences.has_trails
    }

    pub(super) fn glides(&self) -> bool {
        self.preferences.glides
    }

    pub fn surface(&self) -> Surface {
        let Abilities { best_protocol, glyphs, character, .. } = &self.abilities;
        let pixels = best_protocol.filter(|_| !self.has_fallen_back);
        match self.preferences.graphics.or(pixels).unwrap_or(*glyphs) {
            graphics if graphics.has_pixels() => {
                Surface { graphics, character: character.unwrap_or(Surface::USUAL_CHARACTER) }
            }
            graphics => Surface::text(graphics),
        }
    }

    pub fn depth(&self) -> Depth {
        self.abilities.depth
    }

    /// Whether the terminal's font lacks Braille, and so is likely to lack other rare glyphs.
    pub fn has_small_font(&self) -> bool {
        self.abilities.glyphs == Graphics::Blocks
    }

    /// Whether the graphics mode is the program's own choice, which it may take back.
    pub fn is_automatic(&self) -> bool {
        self.preferences.graphics.is_none()
    }

    /// If the mouse is to be reported in pixels, what to add to its coordinates.
    pub fn pixel_mouse(&self) -> Option<u16> {
        self.abilities.pixel_mouse.filter(|_| self.surface().has_pixels())
    }

    pub(super) fn set_background(&mut self, background: Rgb) {
        self.preferences.background = background;
    }

    pub(super) fn set_abilities(&mut self, abilities: Abilities) {
        self.abilities = abilities;
    }

    pub(super) fn fall_back_to_text(&mut self) {
        self.has_fallen_back = true;
    }

    /// Moves to the next theme, and returns the notice to show.
    pub(super) fn next_theme(&mut self) -> String {
        self.preferences.theme = self.preferences.theme.next();
        format!("Theme: {}", self.preferences.theme.name)
    }

    /// Any glyphs may be tried, but an image protocol only if the terminal is known to speak it.
    pub(super) fn next_graphics(&mut self) -> String {
        let current = self.surface().graphics;
        let after = Graphics::all().cycle().skip_while(|&it| it != current).skip(1);
        let mut usable =
            after.filter(|it| !it.has_pixels() || self.abilities.protocols.contains(it));
        self.preferences.graphics = usable.next();
        format!("Graphics: {}", self.surface().graphics)
    }

    /// Whether everything but the board is hidden.
    pub fn is_board_only(&self) -> bool {
        self.is_board_only
    }

    /// Returns whether everything but the board is now hidden.
    pub(super) fn toggle_board_only(&mut self) -> bool {
        self.is_board_only ^= true;
        self.is_board_only
    }

    pub(super) fn toggle_trails(&mut self) -> &'static str {
        self.preferences.has_trails ^= true;
        if self.preferences.has_trails { "Trails are on" } else { "Trails are off" }
    }

    pub(super) fn toggle_gliding(&mut self) -> &'static str {
        self.preferences.glides ^= true;
        if self.preferences.glides { "The camera glides" } else { "The camera jumps" }
    }
}
