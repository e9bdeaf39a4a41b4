//! What the config file means for playing.

use std::path::PathBuf;

use anyhow::Result;

use super::runner::Speed;
use super::state::Keymap;
use crate::render::{Colours, Graphics, Rgb, Theme};
use crate::store::{Background, Config};

pub(crate) struct Settings {
    pub theme: Option<&'static Theme>,
    /// `None` asks the terminal.
    pub background: Option<Rgb>,
    pub speed: Option<Speed>,
    /// `None` asks the terminal.
    pub graphics: Option<Graphics>,
    pub has_trails: bool,
    pub glides: bool,
    pub folders: Vec<PathBuf>,
    pub keymap: Keymap,
}

impl Settings {
    pub fn from_config(config: &Config) -> Result<Self> {
        let mut keymap = Keymap::default();
        config.read_keys(|action, keys| {
            keymap.rebind(action, keys.iter().map(|key| key.parse()).collect::<Result<_, _>>()?)
        })?;
        Ok(Self {
            theme: config.read(&config.theme, Theme::named)?,
            background: match config.background {
                Background::Auto => None,
                Background::Dark => Some(Colours::DARK),
                Background::Light => Some(Colours::LIGHT),
            },
            speed: config.read(&config.speed, str::parse)?,
            graphics: config.read(&config.graphics, Graphics::parse_choice)?.flatten(),
            has_trails: config.trails.unwrap_or(true),
            glides: config.glide.unwrap_or(true),
            folders: config.folders(),
            keymap,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::state::Action;

    fn settings(text: &str) -> Result<Settings> {
        Settings::from_config(&Config::parse("c".as_ref(), text)?)
    }

    #[test]
    fn the_manuals_example_is_understood() {
        let manual = include_str!("../../docs/configuration.md");
        let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
        let read = settings(example).unwrap();
        assert_eq!((read.theme.unwrap().name, read.speed), ("ember", Some(Speed::Rate(60))));
        assert_eq!(read.folders.len(), 2);
        assert_eq!(read.keymap.key_for(Action::Step), "tab");
    }

    #[test]
    fn mistakes_are_reported_with_their_line() {
        for (text, message) in [
            ("\ntheme = \"pink\"", "c:2: no theme is called 'pink'"),
            ("\n\nspede = 3", "c:3: unknown field `spede`"),
            ("graphics = \"vga\"", "c:1: 'vga' is no graphics mode"),
            ("speed = 0", "c:1: expected generations a second"),
            ("speed = = 3", "c:1: "),
            ("[keys]\nstpe = \"x\"", "c:2: no action is called 'stpe'; did you mean 'step'?"),
            ("[keys]\nstep = \"hyper-x\"", "c:2: 'hyper-x' is not a key"),
            ("[keys]\nfit = \"x\"\nstep = [\"x\"]", "c:3: the key x is given to 'fit' as well"),
        ] {
            let error = settings(text).err().unwrap().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
