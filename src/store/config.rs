//! The optional config file. Some values stay as text, for the module that uses them to parse.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use etcetera::BaseStrategy;
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::files::expand_home;
use crate::text::{printable, shown};

/// The config file. Later releases must keep accepting these keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    pub theme: Option<Spanned<Value>>,
    pub background: Background,
    pub speed: Option<Spanned<Value>>,
    pub graphics: Option<Spanned<Value>>,
    pub trails: Option<bool>,
    pub glide: Option<bool>,
    folders: Vec<String>,
    rules: Vec<String>,
    keys: BTreeMap<String, Spanned<Value>>,
    #[serde(skip)]
    path: PathBuf,
    #[serde(skip)]
    text: String,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Background {
    #[default]
    Auto,
    Dark,
    Light,
}

impl Config {
    pub fn load() -> Result<Self> {
        let Ok(places) = etcetera::choose_base_strategy() else { return Ok(Self::default()) };
        let path = places.config_dir().join("lifelab").join("config.toml");
        let bytes = match std::fs::read(&path) {
            Err(_) if !path.exists() => return Ok(Self::default()),
            read => read.with_context(|| format!("cannot read {}", shown(&path)))?,
        };
        Self::parse(&path, &encoding_rs::UTF_8.decode(&bytes).0)
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let (path, text) = (path.to_owned(), text.to_owned());
        match toml::from_str(&text) {
            Ok(config) => Ok(Self { path, text, ..config }),
            Err(error) => {
                let offset = error.span().map_or(0, |span| span.start);
                Err(Self { path, text, ..Self::default() }.mistake(offset, error.message()))
            }
        }
    }

    /// What `meaning` makes of a setting. Its complaint is given the file and the line.
    pub fn read<T>(
        &self,
        setting: &Option<Spanned<Value>>,
        meaning: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        let read = |value: &Spanned<Value>| {
            meaning(&plain(value.get_ref()))
                .map_err(|cause| self.mistake(value.span().start, &cause))
        };
        setting.as_ref().map(read).transpose()
    }

    /// Calls `bind` with each action's name and its keys.
    pub fn read_keys(
        &self,
        mut bind: impl FnMut(&str, Vec<String>) -> Result<(), String>,
    ) -> Result<()> {
        self.keys.iter().try_for_each(|(action, value)| {
            let keys = match value.get_ref() {
                Value::Array(keys) => keys.iter().map(plain).collect(),
                key => vec![plain(key)],
            };
            bind(action, keys).map_err(|cause| self.mistake(value.span().start, &cause))
        })
    }

    /// The folders that the picker searches.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.paths(&self.folders)
    }

    /// The folders of `.rule` files.
    pub fn rule_folders(&self) -> Vec<PathBuf> {
        self.paths(&self.rules)
    }

    /// A relative path starts from the config's own folder.
    fn paths(&self, texts: &[String]) -> Vec<PathBuf> {
        let own = self.path.parent().unwrap_or(&self.path);
        texts.iter().map(|text| own.join(expand_home(text))).collect()
    }

    fn mistake(&self, offset: usize, cause: &str) -> anyhow::Error {
        let line = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        anyhow!("{}:{line}: {}", shown(&self.path), printable(cause))
    }
}

/// A value as text, whether or not it was quoted.
fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
