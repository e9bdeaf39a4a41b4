//! The optional config file.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use etcetera::BaseStrategy;
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::app::Keymap;
use crate::files::{expand_home, shown};
use crate::runner::Speed;
use crate::text::printable;
use crate::view::{Colours, Rgb, Theme};

#[derive(Default)]
pub(crate) struct Config {
    pub theme: Option<&'static Theme>,
    /// `None` asks the terminal.
    pub background: Option<Rgb>,
    pub speed: Option<Speed>,
    pub folders: Vec<PathBuf>,
    pub keymap: Keymap,
}

/// The file as written. Its keys are a promise.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    theme: Option<Spanned<String>>,
    background: Background,
    speed: Option<Spanned<Value>>,
    folders: Vec<String>,
    keys: BTreeMap<String, Spanned<Value>>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Background {
    #[default]
    Auto,
    Dark,
    Light,
}

/// Where in the text a mistake is, and what it is.
type Mistake = (Range<usize>, String);

impl Config {
    pub fn load() -> Result<Self> {
        let Ok(places) = etcetera::choose_base_strategy() else { return Ok(Self::default()) };
        let folder = places.config_dir().join("lifelab");
        let path = folder.join("config.toml");
        let bytes = match std::fs::read(&path) {
            Err(_) if !path.exists() => return Ok(Self::default()),
            read => read.with_context(|| format!("cannot read {}", shown(&path)))?,
        };
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let mut config =
            Self::parse(&text).map_err(|problem| anyhow!("{}:{problem}", shown(&path)))?;
        config.folders.iter_mut().for_each(|listed| *listed = folder.join(&listed));
        Ok(config)
    }

    /// An error starts with its line number.
    fn parse(text: &str) -> Result<Self, String> {
        let written = toml::from_str(text)
            .map_err(|error| (error.span().unwrap_or(0..0), error.message().to_owned()));
        written.and_then(Self::interpret).map_err(|(span, cause)| {
            let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
            format!("{line}: {}", printable(&cause))
        })
    }

    fn interpret(written: Written) -> Result<Self, Mistake> {
        let theme = written
            .theme
            .map(|name| Theme::named(name.get_ref()).map_err(|cause| (name.span(), cause)));
        let speed = written
            .speed
            .map(|speed| plain(speed.get_ref()).parse().map_err(|cause| (speed.span(), cause)));
        let mut keymap = Keymap::default();
        for (action, keys) in &written.keys {
            let listed = keys
                .get_ref()
                .as_array()
                .map_or(std::slice::from_ref(keys.get_ref()), Vec::as_slice);
            let chords: Result<_, _> = listed.iter().map(|key| plain(key).parse()).collect();
            chords
                .and_then(|chords| keymap.rebind(action, chords))
                .map_err(|cause| (keys.span(), cause))?;
        }
        let background = match written.background {
            Background::Auto => None,
            Background::Dark => Some(Colours::DARK),
            Background::Light => Some(Colours::LIGHT),
        };
        let folders = written.folders.iter().map(|folder| expand_home(folder)).collect();
        Ok(Self {
            theme: theme.transpose()?,
            background,
            speed: speed.transpose()?,
            folders,
            keymap,
        })
    }
}

/// A value as text, whether or not it was quoted.
fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::Action;

    #[test]
    fn the_manuals_example_is_understood() {
        let manual = include_str!("../docs/configuration.md");
        let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
        let config = Config::parse(example).unwrap();
        assert_eq!((config.theme.unwrap().name, config.speed), ("ember", Some(Speed::Rate(60))));
        assert_eq!(config.folders.len(), 2);
        assert_eq!(config.keymap.key_for(Action::Step), "tab");
    }

    #[test]
    fn mistakes_are_reported_with_their_line() {
        for (text, message) in [
            ("\ntheme = \"pink\"", "2: no theme is called 'pink'"),
            ("\n\nspede = 3", "3: unknown field `spede`"),
            ("speed = 0", "1: expected generations a second"),
            ("speed = = 3", "1: "),
            ("[keys]\nstpe = \"x\"", "2: no action is called 'stpe'; did you mean 'step'?"),
            ("[keys]\nstep = \"hyper-x\"", "2: 'hyper-x' is not a key"),
            ("[keys]\nfit = \"x\"\nstep = [\"x\"]", "3: the key x is given to 'fit' as well"),
        ] {
            let error = Config::parse(text).err().unwrap();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
