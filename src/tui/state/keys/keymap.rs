//! The key table with the user's changes applied.

use super::action::Direction::{Down, Left, Right, Up};
use super::action::{Action, Context, GROUPS, Group, Row};
use super::chord::Chord;
use crate::text::{excerpt, shortened};

pub(crate) struct Binding {
    pub group: &'static Group,
    pub row: &'static Row,
    pub keys: Vec<Chord>,
    is_custom: bool,
}

pub(crate) struct Keymap {
    bindings: Vec<Binding>,
}

impl Binding {
    /// All that it can be found by, from its name on, in lower case and set apart by commas.
    pub fn keywords(&self) -> String {
        let Row { name, description, synonyms, .. } = self.row;
        format!("{},{name},{},{synonyms}", name.replace('-', " "), description.to_lowercase())
    }
}

impl Default for Keymap {
    fn default() -> Self {
        let bind = |group: &'static Group, row: &'static Row| {
            let keys = row
                .keys
                .split_whitespace()
                .map(|key| key.parse().expect("a test parses the key table"))
                .collect();
            Binding { group, row, keys, is_custom: false }
        };
        Self {
            bindings: GROUPS
                .iter()
                .flat_map(|group| group.rows.iter().map(move |row| bind(group, row)))
                .collect(),
        }
    }
}

impl Keymap {
    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    pub fn action_for(&self, chord: Chord, context: Context) -> Option<Action> {
        let bound_in = |context: Context| {
            let mut bindings =
                self.bindings.iter().filter(|binding| binding.group.context.overlaps(context));
            bindings.find(|binding| binding.keys.contains(&chord)).map(|binding| binding.row.action)
        };
        bound_in(context).or_else(|| bound_in(Context::Always))
    }

    /// An action's first key, as shown. Any action can still be reached through the palette.
    pub fn key_for(&self, action: Action) -> String {
        let binding = self.bindings.iter().find(|binding| binding.row.action == action);
        binding.and_then(|binding| binding.keys.first()).map(Chord::to_string).unwrap_or_default()
    }

    /// How to ask for an action, for a message: its key, or if it has none, what to type to get it
    /// from the palette.
    pub fn way_to(&self, action: Action) -> String {
        match self.bindings.iter().find(|binding| binding.row.action == action) {
            Some(binding) if binding.keys.is_empty() => {
                format!("'{}{}'", self.key_for(Action::Palette), binding.row.name.replace('-', " "))
            }
            _ => self.key_for(action),
        }
    }

    /// An action's key, or if it has none, the palette's key and the name to type there.
    pub fn way_to_with_palette(&self, action: Action) -> String {
        match self.bindings.iter().find(|binding| binding.row.action == action) {
            Some(binding) if binding.keys.is_empty() => {
                format!("{} {}", self.key_for(Action::Palette), shortened(binding.row.name, 9))
            }
            _ => self.key_for(action),
        }
    }

    /// The keys that move the cursor, run together.
    pub fn arrows(&self) -> String {
        [Left, Up, Down, Right].map(|way| self.key_for(Action::Move(way))).concat()
    }

    /// What to press for `{name}` in an exercise's text: an action's name, or `arrows`.
    pub fn way_to_named(&self, name: &str) -> Option<String> {
        let binding = self.bindings.iter().find(|binding| binding.row.name == name);
        let way = binding.map(|binding| self.way_to(binding.row.action));
        way.or_else(|| (name == "arrows").then(|| self.arrows()))
    }

    /// Gives the named action these keys, and takes them from any default that had them.
    pub fn rebind(&mut self, name: &str, keys: Vec<Chord>) -> Result<(), String> {
        let Some(index) = self.bindings.iter().position(|binding| binding.row.name == name) else {
            let names = self.bindings.iter().map(|binding| binding.row.name);
            let nearest =
                names.min_by_key(|known| strsim::levenshtein(known, name)).unwrap_or_default();
            return Err(format!(
                "no action is called '{}'; did you mean '{nearest}'?",
                excerpt(name)
            ));
        };
        let context = self.bindings[index].group.context;
        for other in self.bindings.iter_mut().filter(|other| other.group.context.overlaps(context))
        {
            if let Some(taken) = other.keys.iter().find(|key| other.is_custom && keys.contains(key))
            {
                return Err(format!("the key {taken} is given to '{}' as well", other.row.name));
            }
            other.keys.retain(|key| !keys.contains(key));
        }
        (self.bindings[index].keys, self.bindings[index].is_custom) = (keys, true);
        Ok(())
    }

    /// The lines of the help for the actions that are wanted: keys, and what they do.
    pub fn help(&self, is_wanted: impl Fn(&Binding) -> bool) -> Vec<(String, &'static str)> {
        let bindings: Vec<_> = self.bindings.iter().collect();
        let line = |same: &[&Binding]| {
            let nth = |n: usize| {
                same.iter().map(move |binding| binding.keys.get(n).map(Chord::to_string))
            };
            let first: Vec<String> = nth(0).flatten().collect();
            let second: Option<String> = nth(1).collect();
            let keys = match (first.len(), second) {
                (0, _) => self.way_to_with_palette(same[0].row.action),
                // Four directions read best run together, with their modifier said once.
                (4, Some(second)) if second.chars().count() == 4 => {
                    format!("{} {second}", first.concat())
                }
                (4, _) if first[0].starts_with("ctrl-") => {
                    first[0].clone() + &first[1..].concat().replace("ctrl-", "")
                }
                _ => first.join(" "),
            };
            (keys, same[0].row.help_line)
        };
        let lines = bindings.chunk_by(|a, b| a.row.help_line == b.row.help_line);
        lines.filter(|same| same.iter().any(|binding| is_wanted(binding))).map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_or_name_is_used_twice() {
        let bindings = Keymap::default().bindings;
        for (index, a) in bindings.iter().enumerate() {
            for b in &bindings[..index] {
                assert!(a.row.name != b.row.name && a.row.action != b.row.action, "{}", a.row.name);
                let shared = a.group.context.overlaps(b.group.context)
                    && a.keys.iter().any(|key| b.keys.contains(key));
                assert!(!shared, "{} and {}", a.row.name, b.row.name);
            }
        }
    }

    #[test]
    fn the_manual_lists_every_key() {
        let keymap = Keymap::default();
        let mut tables = String::new();
        for same in keymap.bindings.chunk_by(|a, b| std::ptr::eq(a.group, b.group)) {
            tables += &format!(
                "### {}\n\n| Keys | Does | Name in the config |\n|---|---|---|\n",
                same[0].group.title
            );
            for alike in same.chunk_by(|a, b| a.row.help_line == b.row.help_line) {
                let quoted = |words: &str| {
                    let each =
                        words.split_whitespace().map(|it| format!("`{}`", it.replace('|', "\\|")));
                    Vec::from_iter(each).join(" ")
                };
                let keys = Vec::from_iter(alike.iter().map(|it| quoted(it.row.keys))).join(", ");
                let names = Vec::from_iter(alike.iter().map(|it| quoted(it.row.name))).join(", ");
                tables += &format!("| {keys} | {} | {names} |\n", alike[0].row.help_line);
            }
            tables += "\n";
        }
        let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md"))
            .unwrap_or_default();
        assert!(
            manual.replace('\r', "").contains(&tables),
            "docs/keys.md should contain:\n{tables}"
        );
    }
}
