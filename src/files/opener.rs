//! Opening a pattern under the rule and on the grid that were asked for.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::error::{FileError, Usage};
use super::paths::describe;
use super::rule_folders::{rule_sources, warn_of_rival_rule, with_folder_of};
use super::source::{Origin, Source};
use crate::format::{PictureSize, ReadOptions, Reading, Syntax};
use crate::geometry::Point;
use crate::pattern::{Pattern, Soup, Symmetry};
use crate::random::entropy;
use crate::rule::{Grid, Rule, RuleSources, is_rule_file_name};
use crate::work::Options;

/// What lies past the edges of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// There are none: the plane is unbounded.
    Grow,
    /// The opposite edge, as on a torus.
    Wrap,
    /// Cells that stay dead.
    Dead,
}

/// Opens a file, a picture, a preset by its name, an apgcode, `soup:WxH`, `hashsoup:SEED`,
/// `text:Words`, or `-` for standard input.
///
/// # Errors
///
/// If there is no such thing, or it cannot be read.
pub fn open(source: impl AsRef<OsStr>) -> Result<Pattern, FileError> {
    Ok(Opener::new().open(source, &Options::new())?.pattern)
}

/// [`open`] with choices, which are those of the `lifelab` command's pattern options.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Opener {
    pub(crate) syntax: Option<Syntax>,
    pub(crate) rule: Option<String>,
    pub(crate) rule_folders: Vec<PathBuf>,
    pub(crate) edges: Option<Edges>,
    pub(crate) size: Option<(i128, i128)>,
    pub(crate) seed: Option<u64>,
    pub(crate) density: Option<f64>,
    pub(crate) symmetry: Option<Symmetry>,
    pub(crate) picture_size: PictureSize,
    /// The cells that a window shows. A grid with no size of its own is at least that large.
    pub(crate) window: Option<(i128, i128)>,
}

impl Opener {
    /// Leaves each pattern as its source has it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts patterns under this rule: a spelling such as `B36/S23`, a name, or the path of a
    /// `.rule` file.
    pub fn rule(self, rule: impl Into<String>) -> Self {
        Self { rule: Some(rule.into()), ..self }
    }

    /// Adds a folder of `.rule` files. A pattern's own folder comes first, and an installed Golly's
    /// last.
    pub fn rule_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.rule_folders.push(folder.into());
        self
    }

    /// Gives patterns these edges, around their own frame unless a [`size`](Self::size) is set.
    pub fn edges(self, edges: Edges) -> Self {
        Self { edges: Some(edges), ..self }
    }

    /// Sets the size of the grid, for edges that wrap or are dead.
    pub fn size(self, width: i128, height: i128) -> Self {
        Self { size: Some((width, height)), ..self }
    }

    /// Sets the seed of a soup, which is otherwise random.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets the share of a soup's cells that are alive.
    pub fn density(self, density: f64) -> Self {
        Self { density: Some(density), ..self }
    }

    /// Sets the symmetry of a soup.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// Sets the width in cells of a picture that has more than two colours. It is 256 by default.
    pub fn picture_width(self, cells: u32) -> Self {
        Self { picture_size: PictureSize::Width(cells), ..self }
    }

    /// Opens what [`open`] does, and also gives any warnings.
    ///
    /// # Errors
    ///
    /// Those of [`open`], and if a choice does not suit the source or the work is cancelled.
    pub fn open(&self, source: impl AsRef<OsStr>, options: &Options) -> Result<Reading, FileError> {
        let source = self.origin(source.as_ref()).and_then(|origin| self.read(origin, options));
        Ok(source.map_err(FileError)?.reading)
    }

    /// Reads a pattern's own text, in any format, as [`open`](Self::open) reads a file.
    ///
    /// # Errors
    ///
    /// Those of [`open`](Self::open).
    pub fn read_text(&self, text: &str, options: &Options) -> Result<Reading, FileError> {
        let origin = Origin::Text { name: "the text".to_owned(), text: text.to_owned() };
        Ok(self.read(origin, options).map_err(FileError)?.reading)
    }

    /// The rule of this spelling or name, or of the `.rule` file at this path.
    ///
    /// # Errors
    ///
    /// If there is no such rule, or its file is wrong.
    pub fn find_rule(&self, text: &str) -> Result<Rule, crate::RuleError> {
        self.rule_sources().typed_rule(text, None)
    }

    pub(crate) fn rule_sources(&self) -> RuleSources {
        rule_sources(self.rule_folders.clone())
    }

    /// The same sources, after the folder of the pattern's file if it has one.
    fn rules_near(&self, origin: &Origin) -> RuleSources {
        let rules = self.rule_sources();
        if let Origin::File(path) | Origin::Member { archive: path, .. } = origin {
            with_folder_of(path, &rules)
        } else {
            rules
        }
    }

    pub(crate) fn origin(&self, argument: &OsStr) -> Result<Origin> {
        // Six digits are easy to read off the screen and type again.
        let seed = self.seed.unwrap_or_else(|| entropy() % 1_000_000);
        match (Origin::of_argument(argument, self.density.unwrap_or(0.5), seed)?, self.symmetry) {
            (Origin::Soup(recipe), Some(symmetry)) => {
                symmetry
                    .check_size(recipe.width, recipe.height)
                    .map_err(|it| Usage(it.to_string()))?;
                Ok(Origin::Soup(Soup { symmetry, ..recipe }))
            }
            (Origin::HashSoup(soup), Some(symmetry)) => {
                Ok(Origin::HashSoup(soup.symmetry(symmetry)))
            }
            (_, Some(_)) => Err(Usage("a symmetry needs a soup, such as soup:16x16".into()).into()),
            (origin, None) => Ok(origin),
        }
    }

    /// The rule file on disk that `source` runs under, or that has the name of its rule.
    pub(crate) fn rule_file_of(&self, source: &Source) -> Option<PathBuf> {
        self.rules_near(&source.origin).file_for(&source.reading.pattern.rule, self.rule.as_deref())
    }

    /// The same options, with this file as `--rule` unless that was given.
    pub(crate) fn or_rule_file(&self, path: &Path) -> Self {
        Self { rule: self.rule.clone().or(path.to_str().map(str::to_owned)), ..self.clone() }
    }

    /// Reads a pattern, and puts it under the rule and on the grid that were asked for.
    pub(crate) fn read(&self, origin: Origin, limits: &Options) -> Result<Source> {
        let nearby = self.rules_near(&origin);
        // The states of a file that names no rule can only be read under one that has them.
        let early = self.chosen_rule(&nearby, None);
        let with_states = early.as_ref().ok().cloned().flatten().filter(|rule| rule.states() > 2);
        let default_rule = with_states.unwrap_or_default().on_grid(None);
        // The file's header may name that rule too.
        let rules = self.rule_sources().preferring(&default_rule);
        let options = ReadOptions {
            syntax: self.syntax,
            rules,
            default_rule,
            member: None,
            picture_size: self.picture_size,
            limits: limits.clone(),
        };
        // A file that cannot be read may only lack the rule that was mistyped.
        let mut source = origin.load(&options).map_err(|error| match &early {
            Err(mistake) => anyhow!("{}; also, {mistake}", describe(&error)),
            Ok(_) => error,
        })?;
        // A rule that was named, and is nowhere else, may have come with the pattern.
        let own = &source.reading.pattern.rule;
        let chosen = early.or_else(|_| self.chosen_rule(&nearby, Some(own)))?;
        if chosen.is_none() {
            warn_of_rival_rule(&mut source.reading, &nearby);
        }
        self.apply(chosen, &mut source.reading)?;
        Ok(source)
    }

    /// The rule of `--rule`.
    pub(crate) fn chosen_rule(
        &self,
        rules: &RuleSources,
        own: Option<&Rule>,
    ) -> Result<Option<Rule>> {
        let rule = self.rule.as_ref().map(|text| rules.typed_rule(text, own)).transpose();
        Ok(rule.map_err(|error| Usage(format!("{error} (see --rule)")))?)
    }

    /// Puts a freshly read pattern under the `chosen` rule, and on the grid that was asked for.
    pub(crate) fn apply(&self, chosen: Option<Rule>, reading: &mut Reading) -> Result<()> {
        let pattern = &mut reading.pattern;
        // Without a suffix of its own, a rule leaves the pattern on the grid that it came with.
        let names_grid = self
            .rule
            .as_ref()
            .is_some_and(|text| text.contains(':') && !is_rule_file_name(text.trim().as_ref()));
        let mut rule = match chosen {
            Some(_) if names_grid && (self.edges.is_some() || self.size.is_some()) => {
                return Err(Usage(
                    "give the grid either in the rule, or as edges and a size".into(),
                )
                .into());
            }
            Some(rule) if names_grid => rule,
            Some(rule) => rule.on_grid(pattern.rule.grid),
            None => pattern.rule.clone(),
        };
        match (self.edges, self.size) {
            (None | Some(Edges::Grow), Some(_)) => {
                return Err(
                    Usage("a size needs edges that wrap or are dead (see --edges)".into()).into()
                );
            }
            (None, None) => {}
            (Some(Edges::Grow), None) => rule.grid = None,
            (Some(edges), size) => {
                let own = own_size(pattern);
                let roomy =
                    self.window.map(|(width, height)| (width.max(own.0), height.max(own.1)));
                let (width, height) = size.or(roomy).unwrap_or(own);
                if width < 1 || height < 1 {
                    return Err(Usage("a grid's sides must be at least 1".into()).into());
                }
                let grid = Grid::plain(edges == Edges::Wrap, width, height)
                    .map_err(|why| Usage(why.into()))?;
                centre_on(&grid, pattern);
                rule = rule.on_grid(Some(grid));
            }
        }
        reading.adopt_rule(rule);
        Ok(())
    }
}

/// The pattern's own frame: its grid, its picture, or its RLE header, and room for all its cells.
fn own_size(pattern: &Pattern) -> (i128, i128) {
    if let Some(area) = pattern.rule.grid.and_then(|grid| grid.finite_area()) {
        return (area.width, area.height);
    }
    let (claimed_width, claimed_height) = pattern.layout.claimed_size.unwrap_or((1, 1));
    let (width, height) = pattern.frame().map_or((1, 1), |frame| (frame.width, frame.height));
    (width.max(claimed_width), height.max(claimed_height))
}

/// Makes sure that cells which would fit on a grid chosen with `--edges` do land on it.
fn centre_on(grid: &Grid, pattern: &mut Pattern) {
    let mut placed = pattern.clone();
    if placed.adopt_rule(pattern.rule.on_grid(Some(*grid))) != 0
        && let Some(frame) = pattern.frame()
    {
        pattern.move_by(Point::default() - frame.centre());
    }
}
