//! What the picker offers, and on which shelf.

use std::path::PathBuf;

use super::menu::MenuItem;
use crate::presets::{self, Preset};
use crate::store::Listed;
use crate::tui::jobs::tasks::Shelves;

/// One pattern of each kind, from the simplest, and what makes it worth a look.
const START_HERE: [(&str, &str); 10] = [
    ("glider", "travels"),
    ("pulsar", "beats"),
    ("gosper-glider-gun", "fires"),
    ("acorn", "erupts"),
    ("copperhead", "swims"),
    ("puffer-train", "smokes"),
    ("max", "fills space"),
    ("gospers-breeder", "builds"),
    ("brain-storm", "sparkles"),
    ("wireworld-xor-gate", "computes"),
];
/// This many recent files stand under those.
const RECENT_AT_START: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shelf {
    Start,
    All,
    Category(&'static str),
    /// The files in the configured folders.
    Library,
    Recent,
    Kept,
    Files,
}

impl Shelf {
    pub fn title(self) -> &'static str {
        match self {
            Self::Start => "start here",
            Self::All => "all",
            Self::Category(name) => name,
            Self::Library => "my folders",
            Self::Recent => "recent",
            Self::Kept => "kept",
            Self::Files => "files",
        }
    }

    /// Whether this shelf shows the items that belong on the `other`.
    pub(super) fn shows(self, other: Self) -> bool {
        let is_in_all = matches!(other, Self::Category(_) | Self::Library | Self::Recent);
        self == other || (self == Self::All && is_in_all)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PickerItem {
    /// A preset, by its slug.
    Preset(&'static str),
    File(PathBuf),
    Folder(PathBuf),
}

pub(super) type Item = MenuItem<(Shelf, PickerItem)>;

/// Everything, in the order of the shelves. The file browser shows the `browsed` entries.
pub(super) fn items<'a>(shelves: &Shelves, browsed: impl Iterator<Item = &'a Listed>) -> Vec<Item> {
    let starter = |(slug, detail): (&str, &str)| {
        Some(Item { detail: detail.to_owned(), ..preset_item(Shelf::Start, presets::find(slug)?) })
    };
    let latest = |entry| Item { detail: "recent".to_owned(), ..file_item(Shelf::Start, entry) };
    let mut items: Vec<Item> = START_HERE.into_iter().filter_map(starter).collect();
    items.extend(shelves.recent.iter().take(RECENT_AT_START).map(latest));
    items.extend(presets::all().iter().map(|it| preset_item(Shelf::Category(it.category()), it)));
    for (shelf, entries) in [
        (Shelf::Library, &shelves.library),
        (Shelf::Recent, &shelves.recent),
        (Shelf::Kept, &shelves.kept),
    ] {
        items.extend(entries.iter().map(|entry| file_item(shelf, entry)));
    }
    items.extend(browsed.map(|entry| file_item(Shelf::Files, entry)));
    items
}

fn preset_item(shelf: Shelf, preset: &'static Preset) -> Item {
    let words = preset.aliases().chain([preset.category(), preset.author().unwrap_or_default()]);
    MenuItem {
        label: preset.name().to_owned(),
        detail: String::new(),
        keywords: words.collect::<Vec<_>>().join(",").to_lowercase(),
        value: (shelf, PickerItem::Preset(preset.slug())),
    }
}

fn file_item(shelf: Shelf, Listed { path, label, is_folder }: &Listed) -> Item {
    let (label, item) = if *is_folder {
        (format!("{label}/"), PickerItem::Folder(path.clone()))
    } else {
        (label.clone(), PickerItem::File(path.clone()))
    };
    MenuItem { label, detail: String::new(), keywords: String::new(), value: (shelf, item) }
}
