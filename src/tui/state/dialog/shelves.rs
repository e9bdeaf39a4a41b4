//! What the picker offers, and on which shelf.

use std::path::PathBuf;

use super::menu::MenuItem;
use crate::presets::{self, Preset};
use crate::store::Listed;
use crate::tui::jobs::tasks::PastBoards;

/// One pattern of each kind, from the simplest, and what makes it worth a look.
const START_HERE: [(&str, &str); 12] = [
    ("glider", "travels"),
    ("pulsar", "beats"),
    ("gosper-glider-gun", "fires"),
    ("acorn", "erupts"),
    ("copperhead", "swims"),
    ("puffer-train", "smokes"),
    ("max", "fills space"),
    ("gospers-breeder", "builds"),
    ("twin-prime-calculator", "zoom in!"),
    ("fireworks", "bursts"),
    ("brain-storm", "sparkles"),
    ("wireworld-xor-gate", "computes"),
];
/// How many recent files are listed below [`START_HERE`].
const RECENT_AT_START: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shelf {
    Start,
    /// Kept boards, recent files and a file browser.
    Yours,
    All,
    Category(&'static str),
    /// The files in the configured folders.
    Library,
}

impl Shelf {
    pub fn title(self) -> &'static str {
        match self {
            Self::Start => "start here",
            Self::Yours => "yours",
            Self::All => "all",
            Self::Category(name) => name,
            Self::Library => "my folders",
        }
    }

    /// Whether this shelf shows an `item` whose own shelf is `home`.
    pub(super) fn shows(self, (home, item): &(Self, PickerItem)) -> bool {
        let is_in_all = matches!(home, Self::Category(_) | Self::Library)
            || matches!(item, PickerItem::Recent(_) | PickerItem::Soup);
        self == *home || (self == Self::All && is_in_all)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PickerItem {
    /// A preset, by its slug.
    Preset(&'static str),
    Soup,
    Kept(PathBuf),
    Recent(PathBuf),
    File(PathBuf),
    Folder(PathBuf),
}

pub(super) type Item = MenuItem<(Shelf, PickerItem)>;

/// The items of every shelf but [`Shelf::Yours`], in the order of the shelves.
pub(super) fn collections(recent: &[Listed], library: &[Listed]) -> Vec<Item> {
    let starter = |(slug, detail): (&str, &str)| {
        Some(Item { detail: detail.to_owned(), ..preset_item(Shelf::Start, presets::find(slug)?) })
    };
    let soup = Item {
        label: "Random soup".to_owned(),
        detail: "surprises".to_owned(),
        keywords: "soup,random,noise".to_owned(),
        value: (Shelf::Start, PickerItem::Soup),
    };
    let mut items: Vec<Item> = START_HERE.into_iter().filter_map(starter).collect();
    items.insert(4, soup);
    items.extend(
        recent
            .iter()
            .take(RECENT_AT_START)
            .map(|it| file_item(Shelf::Start, it, "recent", PickerItem::File)),
    );
    items.extend(presets::all().iter().map(|it| preset_item(Shelf::Category(it.category()), it)));
    items.extend(library.iter().map(|it| file_item(Shelf::Library, it, "", PickerItem::File)));
    items
}

/// The kept boards, and then the recent files.
pub(super) fn past_items(past: &PastBoards) -> impl Iterator<Item = Item> {
    let kept = past.kept.iter().map(|it| file_item(Shelf::Yours, it, "", PickerItem::Kept));
    kept.chain(
        past.recent.iter().map(|it| file_item(Shelf::Yours, it, "recent", PickerItem::Recent)),
    )
}

/// An entry of the folder that is being browsed.
pub(super) fn browsed_item(entry: &Listed) -> Item {
    match entry.is_folder {
        true => Item {
            label: format!("{}/", entry.label),
            ..file_item(Shelf::Yours, entry, "", PickerItem::Folder)
        },
        false => file_item(Shelf::Yours, entry, "", PickerItem::File),
    }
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

fn file_item(shelf: Shelf, entry: &Listed, detail: &str, kind: fn(PathBuf) -> PickerItem) -> Item {
    let value = (shelf, kind(entry.path.clone()));
    MenuItem {
        label: entry.label.clone(),
        detail: detail.to_owned(),
        keywords: String::new(),
        value,
    }
}
