//! `lifelab search`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use serde::Serialize;

use super::destination::Destination;
use super::engine_options::ResourceOptions;
use super::pattern_argument::PatternArgument;
use super::pattern_options::PatternOptions;
use super::progress::ProgressDisplay;
use super::seconds::parse_seconds;
use super::{interrupt, json, output};
use crate::count::{parse_interval, parse_size};
use crate::files::{Opener, Usage};
use crate::format::{self, Format};
use crate::geometry::Point;
use crate::pattern::{Pattern, Symmetry};
use crate::rule::Rule;
use crate::search::{Answer, Search, SearchError};
use crate::text::{counted, with_commas};

/// Find a pattern's parent, or a still life, an oscillator or a spaceship to order
#[derive(Args)]
#[command(
    disable_help_subcommand = true,
    after_help = "\
Examples:
  lifelab search parent text:Ada -g 2 -o before.rle
  lifelab search still mine.rle --margin 3
  lifelab search oscillator --period 3 --size 8x8
  lifelab search ship --period 3 --shift 0,1 --size 16x5 --time 60"
)]
pub(super) struct SearchCommand {
    #[command(subcommand)]
    question: Question,
}

#[derive(Subcommand)]
enum Question {
    /// A pattern that becomes exactly PATTERN, or proof that it is a Garden of Eden
    #[command(after_help = "Example:\n  lifelab search parent text:Ada -g 2 -o before.rle")]
    Parent {
        /// How many generations back
        #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = parse_interval::<u32>)]
        gens: u32,
        #[command(flatten)]
        around: AroundPattern,
    },
    /// A still life that has all of PATTERN's live cells
    #[command(after_help = "Example:\n  lifelab search still mine.rle --margin 3")]
    Still(AroundPattern),
    /// An oscillator of exactly this period, with every phase in the box
    #[command(after_help = "Example:\n  lifelab search oscillator --period 3 --size 8x8")]
    Oscillator(InBox),
    /// A spaceship whose generations before the period's end lie in the box
    #[command(
        after_help = "Example:\n  lifelab search ship --period 3 --shift 0,1 --size 16x5 --time 60"
    )]
    Ship {
        /// How far it moves in one period, to the right and down
        #[arg(long, value_name = "DX,DY", allow_hyphen_values = true, value_parser = parse_shift)]
        shift: Point,
        #[command(flatten)]
        in_box: InBox,
    },
}

#[derive(Args)]
struct AroundPattern {
    #[command(flatten)]
    pattern: PatternArgument,
    /// How far past PATTERN's box the cells may lie [default: 4, or for a parent 2 more than N]
    #[arg(long, value_name = "M")]
    margin: Option<u32>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    pattern_options: PatternOptions,
}

#[derive(Args)]
struct InBox {
    /// The generations until it is itself again
    #[arg(long, value_name = "P", value_parser = parse_interval::<u32>)]
    period: u32,
    /// The box
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: (i128, i128),
    /// A rule of two states, such as B36/S23 or B2-a/S12
    #[arg(long)]
    rule: Option<String>,
    /// The find's symmetry, such as C2_4, D2_+1 or D8_1
    #[arg(long, value_name = "NAME")]
    symmetry: Option<Symmetry>,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
struct Common {
    /// Give up after this long [default: never]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Write the find to a file, in the format of its extension
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: ResourceOptions,
}

#[derive(Serialize)]
struct AnswerJson {
    result: &'static str,
    rle: Option<String>,
    garden_of_eden: bool,
}

fn parse_shift(text: &str) -> Result<Point, String> {
    let shift = text
        .split_once(',')
        .and_then(|(x, y)| Some((x.trim().parse::<i32>().ok()?, y.trim().parse::<i32>().ok()?)));
    shift
        .filter(|&it| it != (0, 0))
        .map(|(x, y)| Point::new(x.into(), y.into()))
        .ok_or("expected two numbers that are not both 0, such as 0,1".to_owned())
}

impl SearchCommand {
    pub fn execute(self) -> Result<()> {
        match self.question {
            Question::Parent { gens, around } => {
                let what = if gens == 1 {
                    "parent".to_owned()
                } else {
                    format!("ancestor {} back", counted(gens, "generation"))
                };
                around.execute(&what, |pattern| Search::parent(pattern, gens))
            }
            Question::Still(around) => {
                around.execute("still life with these cells", Search::still_life)
            }
            Question::Oscillator(in_box) => in_box.execute("such oscillator", Point::default()),
            Question::Ship { shift, in_box } => in_box.execute("such spaceship", shift),
        }
    }
}

impl AroundPattern {
    fn execute(mut self, what: &str, search: impl Fn(&Pattern) -> Search) -> Result<()> {
        let symmetry = self.pattern_options.symmetry.take();
        let source =
            self.pattern_options.load(self.pattern.get()?, &self.common.resources.options())?;
        let destination = Destination::for_other_cells(self.common.output.as_deref(), &source)?;
        let mut search = search(&source.reading.pattern);
        if let Some(cells) = self.margin {
            search = search.margin(cells);
        }
        self.common.run(search, symmetry, what, &destination)
    }
}

impl InBox {
    fn execute(self, what: &str, shift: Point) -> Result<()> {
        let rule = self
            .rule
            .map_or(Ok(Rule::life()), |text| Opener::new().find_rule(&text))
            .map_err(|error| Usage(error.to_string()))?;
        let side = |length: i128| length.try_into().unwrap_or(u32::MAX);
        let search =
            Search::ship(&rule, self.period, shift, (side(self.size.0), side(self.size.1)));
        self.common.run(
            search,
            self.symmetry,
            what,
            &Destination::for_new_cells(self.common.output.as_deref())?,
        )
    }
}

impl Common {
    fn run(
        &self,
        search: Search,
        symmetry: Option<Symmetry>,
        what: &str,
        destination: &Destination,
    ) -> Result<()> {
        let search = search.symmetry(symmetry.unwrap_or(Symmetry::NONE));
        let options = self.resources.options();
        let limited = interrupt::stopping(&options)?.time_limit(self.time.unwrap_or(Duration::MAX));
        let progress = ProgressDisplay::start();
        let answer = search
            .run(&progress.showing(&limited, |done| format!("{} dead ends", with_commas(done))));
        drop(progress);
        let answer = answer.map_err(|error| {
            if matches!(
                error,
                SearchError::SymmetryAgainstShift(_) | SearchError::SymmetryAgainstBox { .. }
            ) {
                Usage(error.to_string()).into()
            } else {
                anyhow::Error::from(error)
            }
        })?;
        match &answer {
            Answer::Found(find) if self.output.is_some() || !self.json => {
                // The find may have taken hours, so if it cannot be written it is shown.
                destination.write(find, &options).or_else(|error| {
                    let rle = format::to_string(find, Format::Rle)?;
                    output::tell(format_args!("the find is:\n{}", rle.trim_end()));
                    Err(error)
                })?
            }
            Answer::Unknown if options.cancel.is_cancelled() => bail!("the search was stopped"),
            _ if self.json => {}
            Answer::None { is_garden_of_eden: true } => {
                bail!("it has no parent of any size: it is a Garden of Eden")
            }
            Answer::None { .. } => {
                let size = search
                    .area()
                    .map(|it| format!("{}x{}", it.width, it.height))
                    .unwrap_or_default();
                let symmetry =
                    symmetry.map(|it| format!(" with symmetry {it}")).unwrap_or_default();
                bail!("there is no {what}{symmetry} in a box of {size}; that is proved")
            }
            _ => bail!("the time ran out, so it is unknown whether there is one"),
        }
        if !self.json {
            return Ok(());
        }
        json::print(&match answer {
            Answer::Found(find) => AnswerJson {
                result: "found",
                rle: Some(format::to_string(&find, Format::Rle)?),
                garden_of_eden: false,
            },
            Answer::None { is_garden_of_eden } => {
                AnswerJson { result: "none", rle: None, garden_of_eden: is_garden_of_eden }
            }
            Answer::Unknown => AnswerJson { result: "unknown", rle: None, garden_of_eden: false },
        })
    }
}
