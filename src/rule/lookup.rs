//! Finding the rule that a string means: a notation, a name, or a `.rule` file somewhere.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::custom::von_neumann::{self, VARIANTS};
use super::error::{Problem, RuleError};
use super::file::{self, OLDER_EXTENSIONS, RuleFileError};
use super::parse::parse_family;
use super::{Family, Grid, Rule, names};
use crate::text::{excerpt, shown};

const BUILT_IN: [&str; 3] = [
    include_str!("../../assets/rules/WireWorld.rule"),
    include_str!("../../assets/rules/Langtons-Ant.rule"),
    include_str!("../../assets/rules/Langtons-Loops.rule"),
];

/// Each is compiled once, when it is first wanted.
fn built_in(name: &str) -> Option<Family> {
    static FILES: [OnceLock<Family>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
    static VON_NEUMANNS: [OnceLock<Family>; VARIANTS.len()] = [const { OnceLock::new() }; _];
    let family = match VARIANTS.iter().position(|&(known, _)| known == name) {
        Some(index) => VON_NEUMANNS[index]
            .get_or_init(|| Family::Custom(von_neumann::rule(name, VARIANTS[index].1).into())),
        None => {
            let index = BUILT_IN.iter().position(|text| file::name_of(text) == Some(name))?;
            FILES[index].get_or_init(|| Family::Custom(file::built_in(BUILT_IN[index]).into()))
        }
    };
    Some(family.clone())
}

/// The text of a rule file.
#[derive(Clone, Debug)]
pub(crate) struct RuleText {
    /// The file that it is, unless it is part of the pattern's own.
    pub origin: Option<String>,
    pub text: Arc<str>,
    /// Added to a line's number in `text`, it gives that line's number in `origin`.
    pub line_offset: isize,
}

impl RuleText {
    pub fn name(&self) -> Option<&str> {
        file::name_of(&self.text)
    }

    /// The rule of a `.table` or `.tree` file, with the `colours` of the `.colors` file beside it.
    pub fn of_older_file(origin: String, path: &Path, text: &str, colours: &str) -> Self {
        let [name, extension] = [path.file_stem(), path.extension()]
            .map(|part| part.unwrap_or_default().to_string_lossy());
        Self {
            origin: Some(origin),
            text: file::as_rule_text(&name, &extension, text, colours).into(),
            line_offset: -1,
        }
    }
}

/// Where rule files are looked for, in this order. The built-in ones come before the last resorts.
#[derive(Clone, Debug, Default)]
pub(crate) struct RuleSources {
    /// Those that came with the pattern: under its cells, or in its bundle.
    pub texts: Vec<RuleText>,
    pub folders: Vec<PathBuf>,
    pub last_resorts: Vec<PathBuf>,
}

impl RuleSources {
    pub fn in_folders(folders: &[PathBuf]) -> Self {
        Self { folders: folders.to_vec(), ..Self::default() }
    }

    pub fn add_text(&mut self, origin: Option<String>, text: &str, lines_above: usize) {
        self.texts.push(RuleText { origin, text: text.into(), line_offset: lines_above as isize });
    }

    /// The name of the first rule with transitions that came as a text.
    pub fn first_name(&self) -> Option<String> {
        let first =
            self.texts.iter().find(|it| file::has_transitions(&it.text)).or(self.texts.first())?;
        file::name_of(&first.text).map(str::to_owned)
    }

    /// As [`Self::rule`], for what a person types, which may also be a rule file's name or path.
    ///
    /// A file is always read afresh. The text that came with the `own` rule of the open pattern
    /// serves only if no file has that name.
    pub fn typed_rule(&self, text: &str, own: Option<&Rule>) -> Result<Rule, RuleError> {
        let (mut sources, path) = (self.clone(), Path::new(text.trim()));
        let mut name = text.to_owned();
        if let Some(stem) = path.file_stem().filter(|_| is_rule_file_name(path)) {
            name = stem.to_string_lossy().into_owned();
            if path.is_file() {
                sources.folders.splice(..0, path.parent().map(PathBuf::from));
                let source = read_at(path).map_err(|problem| RuleError::new(text, problem))?;
                // A file of colours alone stands for the rule of its name.
                if file::has_transitions(&source.text) {
                    // The name has to survive an RLE header.
                    let name =
                        name.replace(|c: char| c.is_whitespace() || "#:=,;\"\\".contains(c), "_");
                    let family = sources
                        .compile(&source, &name)
                        .map_err(|problem| RuleError::new(text, problem))?;
                    return Ok(Rule { family, grid: None });
                }
            } else if path.components().count() > 1 {
                return Err(RuleError::new(text, Problem::Invalid("there is no such file")));
            }
        }
        match (sources.rule(&name), own) {
            (Err(error), Some(own)) if error.is_missing() => sources.preferring(own).rule(&name),
            (found, _) => found,
        }
    }

    /// The file in the folders that has the name of this rule, or that is at the `typed` path.
    pub fn file_for(&self, rule: &Rule, typed: Option<&str>) -> Option<PathBuf> {
        let Family::Custom(custom) = &rule.family else { return None };
        let typed = typed.map(PathBuf::from).filter(|path| is_rule_file_name(path));
        let named = self.folders.iter().map(|folder| folder.join(format!("{}.rule", custom.name)));
        typed.into_iter().chain(named).find(|path| path.is_file())
    }

    /// The file in the folders that has the name of this rule and other transitions, if there is one.
    pub fn rival_of(&self, rule: &Rule) -> Option<PathBuf> {
        let (Family::Custom(custom), path) = (&rule.family, self.file_for(rule, None)?) else {
            return None;
        };
        let source = rule_file(&self.folders, &custom.name).ok()??;
        // Compiling takes time, and most files have the very lines that the rule was made from.
        let is_same = file::has_same_lines(&source.text, custom.text.as_deref()?)
            || matches!(self.compile(&source, &custom.name), Ok(Family::Custom(other)) if other.runs_like(custom));
        (!is_same).then_some(path)
    }

    /// The same sources, with the file of this rule first, if it has one.
    pub fn preferring(mut self, rule: &Rule) -> Self {
        let own = rule.file_text().map(|text| RuleText {
            origin: None,
            text: text.into(),
            line_offset: 0,
        });
        self.texts.splice(..0, own);
        self
    }

    pub fn rule(&self, text: &str) -> Result<Rule, RuleError> {
        let parse = || {
            let compact: String = text.split_whitespace().collect();
            let (name, grid) = match compact.split_once(':') {
                Some((name, suffix)) => (name, Grid::parse(suffix).map_err(Problem::Invalid)?),
                None => (compact.as_str(), None),
            };
            let family = self.family(name)?;
            if matches!(family, Family::Range(_)) && grid.is_some_and(|grid| !grid.is_plain()) {
                return Err(Problem::Invalid(
                    "a rule of long range runs only on :T or :P, with no shift",
                ));
            }
            Ok(Rule { family, grid: None }.on_grid(grid))
        };
        parse().map_err(|problem| RuleError::new(text, problem))
    }

    fn family(&self, name: &str) -> Result<Family, Problem> {
        let stem = name.replace(['/', '\\'], "_");
        if let Some(source) = self.text_named(&stem).filter(|it| file::has_transitions(&it.text)) {
            return self.compile(&source, &stem);
        }
        let problem = match parse_family(name) {
            Err(problem) if !name.is_empty() => problem,
            parsed => return parsed,
        };
        if let Some(source) = rule_file(&self.folders, &stem)? {
            return self.compile(&source, &stem);
        }
        if let Some(spelling) = names::further_spelling_of(name) {
            return built_in(spelling).map_or_else(|| parse_family(spelling), Ok);
        }
        // A file that defines no rule is the last of all, and is read only to say so.
        let last = match rule_file(&self.last_resorts, &stem)? {
            None => self.text_named(&stem).or(read_from(&self.folders, &stem)?),
            found => found,
        };
        match (last, problem) {
            (Some(source), _) => self.compile(&source, &stem),
            _ if let Some(spelling) = names::last_resort_spelling_of(name) => {
                parse_family(spelling)
            }
            (None, Problem::Name) => Err(self.missing(&stem)),
            // Many names start with B or S, and have a digit somewhere.
            (None, Problem::Unexpected(_)) if !name.contains('/') => Err(self.missing(&stem)),
            (None, problem) => Err(problem),
        }
    }

    fn text_named(&self, stem: &str) -> Option<RuleText> {
        self.texts.iter().find(|it| file::name_of(&it.text) == Some(stem)).cloned()
    }

    /// `A-B.rule` takes the names and colours that it lacks from `A-shared.rule`.
    fn compile(&self, source: &RuleText, stem: &str) -> Result<Family, Problem> {
        let shared = stem.rsplit_once('-').and_then(|(start, _)| {
            let stem = format!("{start}-shared");
            let folders = [&self.folders[..], &self.last_resorts].concat();
            self.text_named(&stem).or_else(|| read_from(&folders, &stem).ok().flatten())
        });
        match file::read(&source.text, stem, shared.as_ref().map(|it| &*it.text)) {
            Ok(custom) => Ok(Family::Custom(custom.into())),
            Err(RuleFileError { line, cause }) => {
                let line = line.saturating_add_signed(source.line_offset).max(1);
                Err(Problem::Detail(match &source.origin {
                    Some(file) => format!("{file}:{line}: {cause}"),
                    None => format!("its text, at line {line}: {cause}"),
                }))
            }
        }
    }

    fn missing(&self, stem: &str) -> Problem {
        let folders = self.folders.iter().chain(&self.last_resorts);
        let paths = folders
            .clone()
            .filter_map(|folder| folder.read_dir().ok())
            .flatten()
            .take(10_000)
            .filter_map(|entry| Some(entry.ok()?.path()));
        let stems = paths
            .filter(|path| is_rule_file_name(path))
            .filter_map(|path| Some(shown(path.file_stem()?.as_ref())));
        let nearest = names::nearest(stem, stems);
        let folders: Vec<String> = folders.map(|folder| shown(folder)).collect();
        let places = match &folders[..] {
            [] => "with the pattern".to_owned(),
            _ => format!("with the pattern or in {}", folders.join(", ")),
        };
        Problem::Missing { file: format!("{}.rule", excerpt(stem)), places, nearest }
    }
}

pub(crate) fn is_rule_file_name(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| own == "rule" || OLDER_EXTENSIONS.iter().any(|older| own == *older))
}

/// The first file of this name that defines a rule, and not only its colours.
fn rule_file(folders: &[PathBuf], stem: &str) -> Result<Option<RuleText>, Problem> {
    for folder in folders.chunks(1) {
        if let Some(source) = read_from(folder, stem)?.filter(|it| file::has_transitions(&it.text))
        {
            return Ok(Some(source));
        }
    }
    Ok(None)
}

fn read_from(folders: &[PathBuf], stem: &str) -> Result<Option<RuleText>, Problem> {
    let names =
        ["rule"].iter().chain(&OLDER_EXTENSIONS).map(|extension| format!("{stem}.{extension}"));
    let mut paths = folders.iter().flat_map(|folder| names.clone().map(|name| folder.join(name)));
    paths.find(|path| path.is_file()).map(|path| read_at(&path)).transpose()
}

fn read_at(path: &Path) -> Result<RuleText, Problem> {
    let text = read_text(path)?;
    if path.extension().is_some_and(|it| it == "rule") {
        return Ok(RuleText { origin: Some(shown(path)), text: text.into(), line_offset: 0 });
    }
    let colours = read_text(&path.with_extension("colors")).unwrap_or_default();
    Ok(RuleText::of_older_file(shown(path), path, &text, &colours))
}

fn read_text(path: &Path) -> Result<String, Problem> {
    let mut bytes = Vec::new();
    // One byte past the limit is enough for the reader to refuse it.
    File::open(path)
        .and_then(|file| file.take(file::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::Detail(format!("cannot read {}: {error}", shown(path))))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
