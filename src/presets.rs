//! The built-in library of patterns.
//!
//! ```
//! let gun = lifelab::presets::find("Gosper glider gun").unwrap();
//! assert_eq!(gun.pattern().population(), 36);
//! ```

use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};
use rustc_hash::FxHashMap;

use crate::pattern::Pattern;
use crate::text::name_key;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/presets");

static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
    let rows = include_str!("../assets/presets.tsv").lines().skip(1);
    let files = FILES.files().filter_map(|file| Some((file.path().file_stem()?.to_str()?, file)));
    let files: FxHashMap<&str, &File> = files.collect();
    let preset =
        |row| Preset::from_row(row, &files).expect("every row of presets.tsv names a file");
    rows.map(preset).collect()
});

/// A pattern from the library.
#[derive(Debug)]
pub struct Preset {
    slug: &'static str,
    category: &'static str,
    aliases: &'static str,
    rle: &'static str,
}

/// Every preset, grouped by category, with the best known first.
pub fn all() -> &'static [Preset] {
    &PRESETS
}

/// The preset with this name or alias, in any case, with spaces or dashes.
pub fn find(name: &str) -> Option<&'static Preset> {
    let key = name_key(name);
    let is_called = |preset: &&Preset| {
        [preset.slug, preset.name()]
            .into_iter()
            .chain(preset.aliases())
            .any(|known| name_key(known) == key)
    };
    all().iter().find(is_called)
}

impl Preset {
    fn from_row(row: &'static str, files: &FxHashMap<&str, &'static File>) -> Option<Self> {
        let mut fields = row.split('\t');
        let (slug, category, aliases) = (fields.next()?, fields.next()?, fields.next()?);
        Some(Self { slug, category, aliases, rle: files.get(slug)?.contents_utf8()? })
    }

    fn note(&self, tag: &str) -> Option<&'static str> {
        self.rle
            .lines()
            .take_while(|line| line.starts_with('#'))
            .find_map(|line| line.strip_prefix(tag))
    }

    /// The name to type, such as `gosper-glider-gun`.
    pub fn slug(&self) -> &'static str {
        self.slug
    }

    /// The name to show, such as `Gosper glider gun`.
    pub fn name(&self) -> &'static str {
        self.note("#N ").unwrap_or(self.slug)
    }

    /// Other names that [`find`] accepts.
    pub fn aliases(&self) -> impl Iterator<Item = &'static str> {
        self.aliases.split(',').map(str::trim).filter(|alias| !alias.is_empty())
    }

    /// The kind of pattern, such as `guns` or `oscillators`.
    pub fn category(&self) -> &'static str {
        self.category
    }

    /// One sentence on what it does.
    pub fn description(&self) -> &'static str {
        self.note("#C ").unwrap_or_default()
    }

    /// Its discoverer and year, where known.
    pub fn author(&self) -> Option<&'static str> {
        self.note("#O ")
    }

    /// Its cells, rule and notes.
    pub fn pattern(&self) -> Pattern {
        self.rle.parse().expect("a test reads every preset")
    }
}
