//! `cargo bench --bench engines [NAME...]`: each workload on each engine, and on bgolly if it is
//! installed. Then the speed of soup censuses, and of reading.

use std::io::Write;
use std::process::Command;
use std::time::{Duration, Instant};

use lifelab::format::{self, Format};
use lifelab::{Engine, Options, Pattern, Universe, presets};

/// A run is repeated until it has taken this long, and the best time counts.
const ENOUGH: Duration = Duration::from_secs(1);

struct Workload {
    name: &'static str,
    pattern: Pattern,
    generations: u128,
    /// The forced engines that can finish in seconds, the better one first.
    engines: &'static [Engine],
}

fn soup(side: i128, rule: &str) -> Pattern {
    let mut state = 0x2545_f491_4f6c_dd1du64;
    let mut coin = move |_: &(i128, i128)| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        state >> 63 == 1
    };
    let square = (-side / 2..side / 2).flat_map(|y| (-side / 2..side / 2).map(move |x| (x, y)));
    Pattern::from_cells(square.filter(&mut coin)).with_rule(rule.parse().unwrap())
}

/// Two uneven streams of gliders that pass each other.
fn streams(gliders: i128) -> Pattern {
    let glider = |number: i128, way: i128| {
        let along = 24 * number + (number * number + way * number) % 251 % 17;
        let cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
        cells.map(|(x, y)| (along + way * x, along + way * (y + 20)))
    };
    Pattern::from_cells((0..gliders).flat_map(|it| [glider(it, 1), glider(it, -1)]).flatten())
}

/// WireWorld clocks of this many periods, each feeding a long wire.
fn circuits(count: usize) -> Pattern {
    let clock = |length: usize| format!(".{length}CBA$C{}.500C$.{}C2$", length + 2, length + 2);
    let rows: String = (1..=count).map(clock).collect();
    format!("x = 0, y = 0, rule = WireWorld\n{rows}!").parse().unwrap()
}

fn workloads() -> Vec<Workload> {
    use Engine::{Hash, Tile};
    let preset = |name| presets::find(name).unwrap().pattern();
    let workload =
        |name, pattern, generations, engines| Workload { name, pattern, generations, engines };
    vec![
        workload("soup", soup(4096, "Life"), 8192, &[Tile, Hash]),
        workload("torus", soup(4096, "Life:T4096"), 1000, &[Tile]),
        workload("day and night", soup(2048, "Day & Night"), 8192, &[Tile]),
        workload("isotropic", soup(4096, "tlife"), 4096, &[Tile]),
        workload("methuselah", preset("lidka"), 1 << 21, &[Hash, Tile]),
        workload("gun", preset("gosper"), 1 << 17, &[Hash, Tile]),
        workload("breeder", preset("breeder"), 1 << 14, &[Hash, Tile]),
        workload("soup to ash", soup(2048, "Life"), 1 << 30, &[Hash]),
        workload("streams", streams(4000), 1 << 16, &[Hash]),
        workload("brain", soup(1024, "/2/3"), 500, &[Tile]),
        workload("star wars", soup(512, "345/2/4:T512"), 300, &[Tile]),
        workload("bugs", soup(1024, "Bugs:T1024"), 1000, &[Tile]),
        workload("wireworld", circuits(200), 1 << 20, &[Hash]),
        workload("loops", preset("langtons-loops"), 1 << 13, &[Hash, Tile]),
    ]
}

fn best_time(mut run: impl FnMut()) -> f64 {
    let (started, mut best) = (Instant::now(), f64::MAX);
    while started.elapsed() < ENOUGH {
        let start = Instant::now();
        run();
        best = best.min(start.elapsed().as_secs_f64());
    }
    best
}

impl Workload {
    fn time(&self, options: &Options) -> f64 {
        best_time(|| {
            Universe::with_options(&self.pattern, options.clone())
                .advance(self.generations)
                .unwrap()
        })
    }

    /// Golly's time on the likelier of its algorithms, less its time to load the file.
    /// With two states on a bounded grid it takes minutes, so that is left out.
    fn time_golly(&self) -> Option<f64> {
        let rule = self.pattern.rule().to_string();
        let algorithm = match self.pattern.rule().states() {
            _ if rule.starts_with('R') => "Larger than Life",
            2 if rule.contains(':') => return None,
            2 if self.engines[0] == Engine::Tile => "QuickLife",
            2 => "HashLife",
            _ if rule.contains('/') => "Generations",
            _ => "RuleLoader",
        };
        let mut file = tempfile::Builder::new().suffix(".rle").tempfile().ok()?;
        format::write(&self.pattern, Format::Rle, &mut file).ok()?;
        file.flush().ok()?;
        let time = |algorithm: &str, generations: u128| {
            let (count, start) = (generations.to_string(), Instant::now());
            let mut golly = Command::new("bgolly");
            golly
                .args(["-a", algorithm, "-M", "4096", "-q", "-q", "-m", &count, "-i", &count])
                .arg(file.path());
            golly
                .output()
                .ok()
                .filter(|done| done.status.success())
                .map(|_| start.elapsed().as_secs_f64())
        };
        Some(time(algorithm, self.generations)? - time(algorithm, 0)?)
    }
}

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|part| name.contains(part));
    let seconds = |time: Option<f64>| time.map_or("".to_owned(), |time| format!("{time:.3}"));
    println!("| Workload | Generations | auto | tile | tile, one thread | hash | bgolly |");
    for workload in workloads().iter().filter(|workload| is_wanted(workload.name)) {
        let forced = |engine, threads| {
            let options = Options::new().engine(engine).threads(threads);
            seconds(workload.engines.contains(&engine).then(|| workload.time(&options)))
        };
        let auto = seconds(Some(workload.time(&Options::new())));
        let (tile, alone, hash) =
            (forced(Engine::Tile, 0), forced(Engine::Tile, 1), forced(Engine::Hash, 0));
        let (name, generations, golly) =
            (workload.name, workload.generations, seconds(workload.time_golly()));
        println!("| {name} | {generations} | {auto} | {tile} | {alone} | {hash} | {golly} |");
    }
    if is_wanted("soups") {
        const SOUPS: u32 = 20_000;
        let mut census = Command::new(env!("CARGO_BIN_EXE_lifelab"));
        census.args(["census", "soup:16x16", "--seed", "1", "--soups", &SOUPS.to_string()]);
        let mut time = || best_time(|| assert!(census.output().unwrap().status.success()));
        let time = time().min(time()).min(time());
        println!("a census of 16x16 soups: {:.0} a second", f64::from(SOUPS) / time);
    }
    if is_wanted("reading") {
        for side in [1296, 4096] {
            let mut text = Vec::new();
            format::write(&soup(side, "Life"), Format::Rle, &mut text).unwrap();
            let (megabytes, time) =
                (text.len() as f64 / 1e6, best_time(|| drop(format::read(&text[..]).unwrap())));
            println!("reading {megabytes:.1} MB of RLE: {:.0} MB a second", megabytes / time);
        }
    }
}
