//! The commands that need no screen, through the built program.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Stdio;

use assert_cmd::Command;
use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_lifelab");

struct Outcome {
    code: i32,
    output: String,
    messages: String,
}

/// The program in this folder, which it also takes for its config and its state.
fn program(folder: &Path, arguments: &str) -> std::process::Command {
    let mut command = std::process::Command::new(PROGRAM);
    command.current_dir(folder).env("XDG_CONFIG_HOME", folder).env("XDG_STATE_HOME", folder);
    command.args(arguments.split(' '));
    command
}

fn lifelab_in(folder: &Path, arguments: &str, input: &str) -> Outcome {
    let done = Command::from(program(folder, arguments)).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        code: done.status.code().unwrap(),
        output: text(done.stdout),
        messages: text(done.stderr),
    }
}

fn cases() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases"))
}

fn lifelab(arguments: &str, input: &str) -> Outcome {
    lifelab_in(cases(), arguments, input)
}

fn json_of(arguments: &str) -> Value {
    let outcome = lifelab(&format!("{arguments} --json"), "");
    serde_json::from_str(&outcome.output)
        .unwrap_or_else(|_| panic!("{arguments}: {}", outcome.messages))
}

fn table(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(cases().join(name)).unwrap();
    text.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect()
}

/// Compares as text, since the numbers can be too large for a JSON reader.
fn assert_summary(outcome: &Outcome, [population, width, height]: [&str; 3]) {
    let size = if population == "0" {
        "null".to_owned()
    } else {
        format!(r#""width":{width},"height":{height}}}"#)
    };
    let Outcome { output, messages, .. } = outcome;
    assert!(
        output.contains(&format!(r#""population":{population},"#)) && output.contains(&size),
        "{output}{messages}"
    );
}

#[test]
fn awkward_files_are_read() {
    for row in table("cases.tsv") {
        let [file, population, width, height, rule, _fault] = &row[..] else { panic!("{row:?}") };
        let outcome = lifelab(&format!("info {file} --json"), "");
        if rule == "error" {
            assert!(
                outcome.code == 1 && outcome.messages.starts_with(&format!("lifelab: {file}:")),
                "{file}"
            );
        } else {
            assert_summary(&outcome, [population, width, height]);
            assert!(outcome.output.contains(&format!(r#""rule":"{rule}""#)), "{file}");
        }
    }
}

#[test]
fn awkward_files_run() {
    for row in table("runs.tsv") {
        let [file, generations, population, width, height, left, top] = &row[..] else {
            panic!("{row:?}")
        };
        let outcome = lifelab(&format!("run {file} -g {generations} --json"), "");
        assert_summary(&outcome, [population, width, height]);
        assert!(
            left == "-" || outcome.output.contains(&format!(r#""left":{left},"top":{top},"#)),
            "{file}"
        );
    }
}

#[test]
fn a_grid_comes_back_as_a_grid() {
    for (arguments, before, after) in [
        ("run -", "- X X X\nX X X -\n", "- - X -\nX - - X\nX - - X\n- X - -\n"),
        ("run -", "XXX\n", "-X-\n-X-\n-X-\n"),
        ("run -", "X -\n- -\n", "- -\n- -\n"),
        ("run - --edges dead", "X X X\n- - -\n", "- X -\n- X -\n"),
        ("run - --edges wrap", "XXX-\n----\n----\n----\n", "-X--\n-X--\n----\n-X--\n"),
    ] {
        let outcome = lifelab(arguments, before);
        assert_eq!((outcome.output.as_str(), outcome.messages.as_str()), (after, ""));
    }
}

#[test]
fn the_json_keeps_its_shape() {
    let bounds = json!({"left": 0, "top": 0, "width": 36, "height": 12});
    assert_eq!(
        json_of("run gosper -g 30"),
        json!({"rule": "B3/S23", "states": 2, "generation": 30, "population": 41, "bounds": bounds})
    );
    let glider = json!({
        "kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "speed": "c/4 diagonal",
        "apgcode": "xq4_153", "name": "glider", "lifespan": null, "heat": 4.0, "mod": 2,
        "min_population": 5, "rotor": null, "reason": null,
    });
    let found = json_of("identify glider");
    glider
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(found.get(key), Some(value), "{key}"));
    let gun = json_of("identify gosper");
    assert_eq!((&gun["kind"], &gun["mechanism"]), (&json!("linear growth"), &json!("gun")));
    assert_eq!(
        gun["emits"],
        json!([{"apgcode": "xq4_153", "name": "glider", "count": 1, "period": 4, "speed": "c/4 diagonal", "heading": "south-east"}])
    );
    let collision = &json_of("collide block glider")[0];
    let result = lifelab("run - -g 99 --json", collision["rle"].as_str().unwrap());
    assert!(collision["objects"] == json!([]) && result.output.contains("\"population\":0"));
    let census = json_of("census r-pentomino");
    assert_eq!((&census["lifespan"], &census["population"]), (&json!(1103), &json!(116)));
    assert_eq!(
        census["objects"][0],
        json!({"apgcode": "xs4_33", "name": "block", "count": 8, "period": 1, "speed": null})
    );
    assert_eq!(json_of("list gosper")[0]["name"], "gosper-glider-gun");
    assert_eq!(json_of("info GOSPER_glider-gun")["author"], "Bill Gosper, 1970");
}

#[test]
fn a_survey_gives_seeds_that_reproduce() {
    let survey = json_of("census soup:16x16 --soups 200 --seed 1");
    assert_eq!(survey["objects"][0]["name"], "block");
    let longest = json_of(&format!("census soup:16x16 --seed {}", survey["longest"]["seed"]));
    assert_eq!(longest["lifespan"], survey["longest"]["lifespan"]);
    let rarest = survey["objects"].as_array().unwrap().last().unwrap();
    let found = json_of(&format!("census soup:16x16 --seed {}", rarest["seed"]));
    assert!(
        found["objects"]
            .as_array()
            .unwrap()
            .iter()
            .any(|object| object["apgcode"] == rarest["apgcode"])
    );
}

#[test]
fn a_soup_shows_the_seed_that_gives_it_again() {
    let first = lifelab("run soup:20x10", "");
    let seed = first.messages.trim().rsplit(' ').next().unwrap();
    assert_eq!(lifelab(&format!("run soup:20x10 --seed {seed}"), "").output, first.output);
}

#[test]
fn populations_can_be_listed() {
    assert_eq!(
        lifelab("run gosper -g 70 --every 30", "").output,
        "generation,population\n0,36\n30,41\n60,46\n70,58\n"
    );
}

#[test]
fn a_chain_of_conversions_keeps_the_cells() {
    let folder = tempfile::tempdir().unwrap();
    let chain = ["glider", "a.mc.gz", "b.lif", "c.l106", "d.cells", "e.txt", "f.rle", "g.apgcode"];
    for pair in chain.windows(2) {
        assert_eq!(
            lifelab_in(folder.path(), &format!("convert {} {}", pair[0], pair[1]), "").code,
            0
        );
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("f.rle")).unwrap(),
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
    assert_eq!(fs::read_to_string(folder.path().join("g.apgcode")).unwrap(), "xq4_153\n");
    let lossy = lifelab_in(folder.path(), "convert glider h.cells --rule highlife", "");
    assert!(lossy.code == 0 && lossy.messages.contains("cannot hold the rule B36/S23"));
}

#[test]
fn failures_give_a_cause_and_a_status() {
    for (arguments, code, cause) in [
        ("run gospr", 1, "Did you mean gosper-glider-gun"),
        ("run nothing.rle", 1, "there is no file nothing.rle"),
        ("forward-node.mc", 1, "forward-node.mc:3: node 2"),
        ("glider", 1, "`lifelab run PATTERN`"),
        ("--resume", 1, "no board has been kept"),
        ("run glider -g 1e36", 1, "10^35"),
        ("run glider --engine hash --edges wrap", 1, "bounded grid"),
        (
            "run soup:9x9 --seed 1 --rule B2/S -g 10^9 --engine tile --memory 1",
            1,
            "it reached generation",
        ),
        ("run soup:9000000x9000000", 1, "1 GiB"),
        ("run population-2pow68.mc --format rle", 1, "macrocell"),
        ("run glider -o bom.rle/inside.rle", 1, "cannot write"),
        ("rn glider", 2, "did you mean 'run'"),
        ("run glider --rule B9", 2, "cannot have 9"),
        ("run glider --size 9x9", 2, "--edges"),
        ("convert glider out.doc", 2, "--format"),
        ("census glider --soups 3", 2, "soup:16x16"),
    ] {
        let outcome = lifelab(arguments, "");
        assert!(
            outcome.code == code && outcome.messages.contains(cause),
            "{arguments}: {}",
            outcome.messages
        );
        assert_eq!(outcome.output, "");
    }
}

#[test]
fn a_mistake_in_the_config_names_its_line() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("lifelab")).unwrap();
    fs::write(folder.path().join("lifelab/config.toml"), "speed = 3\ntheme = 4\n").unwrap();
    assert!(lifelab_in(folder.path(), "glider", "").messages.contains("config.toml:2: "));
}

#[test]
fn no_control_character_gets_from_a_file_to_the_terminal() {
    for (arguments, text) in [
        ("info -", "#N \x1b[2J\u{9b}\no!"),
        ("run -", "#C \x07\x1b\no!"),
        ("run -", "x = 1\n\x1b"),
        ("run -", "rule = \x1b[2J\no!"),
        ("run \x1b[2J.rle", ""),
    ] {
        let Outcome { output, messages, .. } = lifelab(arguments, text);
        assert!(!(output + &messages).contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = program(cases(), "run soup:2000x2000 --seed 1");
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn devices_can_be_written_to() {
    assert!(lifelab("run block -o /dev/stdout", "").output.ends_with("2o$2o!\n"));
    assert!(lifelab("run block -o /dev/full", "").messages.contains("No space left"));
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.rle"), "o!").unwrap();
    let script = format!("ulimit -f 8; exec '{PROGRAM}' run soup:900x900 -o old.rle");
    Command::new("sh").args(["-c", &script]).current_dir(folder.path()).assert().code(1);
    assert_eq!(fs::read_to_string(folder.path().join("old.rle")).unwrap(), "o!");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

/// Each frame of a GIF, laid over the ones before it.
fn frames_of(folder: &Path, arguments: &str) -> Vec<Vec<u8>> {
    assert_eq!(lifelab_in(folder, &format!("render {arguments} -o out.gif"), "").messages, "");
    let decoder = gif::Decoder::new(fs::File::open(folder.join("out.gif")).unwrap()).unwrap();
    let mut shown = Vec::new();
    let overlay = |frame: gif::Frame| {
        shown.resize(frame.buffer.len(), 0);
        let changes = shown
            .iter_mut()
            .zip(frame.buffer.iter())
            .filter(|(_, new)| Some(**new) != frame.transparent);
        changes.for_each(|(pixel, new)| *pixel = *new);
        shown.clone()
    };
    decoder.into_iter().map(Result::unwrap).map(overlay).collect()
}

#[test]
fn animations_loop_seamlessly() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(frames_of(folder.path(), "pulsar").len(), 3);
    assert_eq!(frames_of(folder.path(), "gosper --cell 2").len(), 30);
    assert_eq!(frames_of(folder.path(), "acorn -g 20 --step 4").len(), 5);
    // A period later, the same ship makes the same film.
    lifelab_in(folder.path(), "run lwss -g 4 -o later.rle", "");
    let film = frames_of(folder.path(), "lwss --cell 8");
    assert!(
        film.len() == 4
            && film[0] != film[1]
            && film == frames_of(folder.path(), "later.rle --cell 8")
    );
}

#[test]
fn a_vast_pattern_is_scaled_to_fit() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        lifelab_in(folder.path(), "render gosper -g 1e20 --fit 300x200 -o far.png", "").code,
        0
    );
    let bytes = fs::read(folder.path().join("far.png")).unwrap();
    let image = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    assert!(image.info().width <= 300 && (100..=200).contains(&image.info().height));
}

#[test]
fn help_completions_and_the_manual_are_complete() {
    let manual = lifelab("man", "").output;
    for command in
        "run info convert list identify census collide search render completions man".split(' ')
    {
        let help = lifelab(&format!("{command} --help"), "").output;
        assert!(help.rsplit("\n\n").next().unwrap().starts_with("Examples:"), "{command}");
        assert!(manual.contains(&format!("LIFELAB {}", command.to_uppercase())), "{command}");
    }
    for shell in ["bash", "zsh", "fish"] {
        let script = lifelab(&format!("completions {shell}"), "").output;
        for value in ["gosper-glider-gun", "D4_x1"] {
            assert!(script.contains(value), "{shell}: {value}");
        }
    }
}

#[test]
fn commands_warn_of_what_their_output_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let history = "x = 2, y = 1, rule = LifeHistory\nAD!";
    fs::write(folder.path().join("table.txt"), "0,1,0\n").unwrap();
    for (arguments, input, warning) in [
        ("convert - - --format cells", history, "cannot hold the cells' states"),
        ("convert - a.rle", history, ""),
        ("convert table.txt copy.txt", "", ""),
        ("run glider --density 0.3", "", "--density does nothing here"),
        ("info glider --seed 3", "", "--seed does nothing here"),
        ("run glider --json --format mc", "", "--format does nothing here"),
        ("render glider -o a.png --fps 3", "", "--fps does nothing here"),
        ("convert glider a.mc --rule B03/S23", "", "Golly cannot open"),
        ("convert - a.rle", "o2147483648bo!", "Golly cannot open"),
    ] {
        let Outcome { code, messages, .. } = lifelab_in(folder.path(), arguments, input);
        assert!(code == 0 && messages.contains(warning), "{arguments}: {messages}");
        assert_eq!(messages.is_empty(), warning.is_empty(), "{arguments}: {messages}");
    }
}

#[test]
fn no_command_overwrites_its_input_with_less_than_it_held() {
    let folder = tempfile::tempdir().unwrap();
    let two = "x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n".as_bytes();
    for (content, arguments, loss) in [
        (two, "convert a.rle a.rle", "the other patterns"),
        (two, "run a.rle -o ./a.rle", "the other patterns"),
        (b"0,1,0\n", "convert a.rle a.rle", "its form (a table)"),
        (b"#C caf\xe9\no!", "run a.rle -o a.rle", "the bytes that are not UTF-8"),
        (
            b"x = 1, y = 1, rule = B36/S23\no!",
            "convert a.rle a.rle --format cells",
            "the rule B36/S23",
        ),
        (b"x = 9, y = 1\n9o!", "run a.rle -o a.rle --edges dead --size 3x3", "the cells outside"),
    ] {
        fs::write(folder.path().join("a.rle"), content).unwrap();
        let Outcome { code, messages, .. } = lifelab_in(folder.path(), arguments, "");
        assert!(
            code == 1 && messages.contains(&format!("would lose {loss}")),
            "{arguments}: {messages}"
        );
        assert_eq!(fs::read(folder.path().join("a.rle")).unwrap(), content);
    }
    fs::write(folder.path().join("a.txt"), "X X X\n").unwrap();
    assert_eq!(lifelab_in(folder.path(), "run a.txt -o a.txt", "").code, 0);
}

#[test]
fn a_rule_that_is_named_wins_over_the_copy_in_the_pattern() {
    let folder = tempfile::tempdir().unwrap();
    let rule = |result| {
        format!(
            "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n100{result}\n"
        )
    };
    fs::write(folder.path().join("a.rle"), format!("x = 1, y = 1, rule = Drift\nA!\n{}", rule(0)))
        .unwrap();
    fs::create_dir(folder.path().join("new")).unwrap();
    fs::write(folder.path().join("new/Drift.rule"), rule(2)).unwrap();
    for (options, is_new, warning) in [
        ("--rule new/Drift.rule", true, ""),
        ("--rule Drift --rules new", true, ""),
        ("--rule Drift", false, ""),
        ("--rules new", false, "its own copy of the rule, which differs from"),
        ("--rule old/Drift.rule", false, "there is no such file"),
    ] {
        let Outcome { output, messages, .. } =
            lifelab_in(folder.path(), &format!("run a.rle {options}"), "");
        assert_eq!(
            (output.contains("\nB!"), messages.is_empty()),
            (is_new, warning.is_empty()),
            "{options}"
        );
        assert!(messages.contains(warning), "{options}: {messages}");
    }
}

#[test]
fn from_settles_a_doubtful_file() {
    let pairs = "0 0\n1 0\n0 1\n";
    assert!(lifelab("run - -g 0", pairs).messages.contains("--from points"));
    let outcome = lifelab("run - -g 0 --from points --format cells", pairs);
    assert_eq!((outcome.output.as_str(), outcome.messages.as_str()), ("OO\nO.\n", ""));
}

/// Each of these runs would never end.
#[test]
fn a_bad_output_path_is_found_before_the_run() {
    let endless = "soup:64x64 --seed 1 --rule B2/S:T64,64 -g 1e30";
    for arguments in [
        format!("run {endless} -o missing/a.rle"),
        format!("run {endless} -o ../cases --format rle"),
        format!("render {endless} -o missing/a.png"),
    ] {
        let outcome = lifelab(&arguments, "");
        assert!(outcome.code == 1 && outcome.messages.contains("cannot write"), "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_write_leaves_no_file() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = tempfile::tempdir().unwrap();
    let arguments = "render soup:64x64 --seed 1 --rule B2/S:T64,64 -g 20000 --step 1 -o a.gif";
    let mut child = program(folder.path(), arguments).spawn().unwrap();
    let files = || fs::read_dir(&folder).unwrap().flatten();
    while !files().any(|file| file.metadata().is_ok_and(|it| it.len() > 0)) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert_eq!(files().count(), 0);
}

#[test]
fn a_picture_can_be_cropped_captioned_and_an_svg() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "render gosper -g 30 --crop -1,3,4x4 --cell 10 --show-generation -o a.svg";
    assert_eq!(lifelab_in(folder.path(), arguments, "").code, 0);
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(svg.contains(r#"width="40" height="40""#) && svg.contains(">30</text>"), "{svg}");
    assert_eq!(svg.matches('M').count(), 4, "only the gun's block is in the crop: {svg}");
}

#[test]
fn a_symmetric_soup_needs_a_size_that_suits() {
    let soup = lifelab("run soup:6x6 --symmetry D8_4 --seed 1 -g 0 --format grid", "").output;
    assert!(soup.contains('X') && soup.lines().eq(soup.lines().rev()), "{soup}");
    let wires = lifelab("run soup:9x9 --symmetry C2_1 --seed 1 -g 0 --rule wireworld", "").output;
    let wires: lifelab::Pattern = wires.parse().unwrap();
    let states = Vec::from_iter((0..81).map(|index| wires.state((index % 9, index / 9))));
    assert!(states.contains(&3) && states.iter().eq(states.iter().rev()), "{states:?}");
    let refusal = lifelab("run soup:6x6 --symmetry D8_1", "");
    assert!(refusal.code == 2 && refusal.messages.contains("odd sides"), "{}", refusal.messages);
}

#[test]
fn a_rule_is_found_by_its_path_or_in_the_configured_folders() {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("lifelab/rules");
    let rule = "@RULE Age\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002";
    fs::create_dir_all(&rules).unwrap();
    fs::write(rules.join("Age.rule"), rule).unwrap();
    let run = |options: &str| {
        lifelab_in(folder.path(), &format!("run - {options}"), "x = 3, y = 1\nA.B!")
    };
    assert_eq!(run("--rule Age").code, 1);
    assert!(run("--rule lifelab/rules/Age.rule").output.contains("B.B!"));
    assert!(run("--rule Age --rules lifelab/rules").output.contains("@RULE Age"));
    fs::write(folder.path().join("lifelab/config.toml"), "rules = [\"rules\"]").unwrap();
    assert!(run("--rule Age").output.contains("B.B!"));
}

#[test]
fn a_mistake_is_blamed_on_the_argument_that_has_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("states.rle"), "x = 3, y = 1\nA.B!").unwrap();
    for (arguments, words) in [
        ("info states.rle --rule wireworlx", "--rule"),
        ("max --speed x", "--speed"),
        ("census soup:16x16 --edges dead --size 7x7 --soups 1", "as large as the soup"),
        ("render glider -o a.png --crop 50,50,9x9", "the crop holds no cells"),
        ("render glider -g 400 -o a.png --crop 0,0,9x9", "they end up in 100,100,3x3"),
        ("render glider -g 123456 -o a.png --cell 2 --show-generation", "give a larger --cell"),
    ] {
        assert!(lifelab_in(folder.path(), arguments, "").messages.contains(words), "{arguments}");
    }
}

#[test]
fn a_pattern_on_standard_input_needs_no_argument() {
    assert_eq!(lifelab("run", "XXX\n").output, "-X-\n-X-\n-X-\n");
    assert_eq!(lifelab("run", "").code, 2);
}

#[test]
fn frames_are_numbered_and_can_run_backwards() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in ["-o a%d.png", "-o b%d.png --reverse"] {
        assert_eq!(
            lifelab_in(folder.path(), &format!("render text:Hi -g 3 --no-trails {arguments}"), "")
                .code,
            0
        );
    }
    let frame = |name: &str| fs::read(folder.path().join(name)).unwrap();
    let count = fs::read_dir(folder.path()).unwrap().count() / 2;
    assert_ne!(frame("a0.png"), frame("b0.png"));
    assert_eq!(frame("a0.png"), frame(&format!("b{}.png", count - 1)));
    assert!(count >= 3 && !folder.path().join(format!("b{count}.png")).exists());
}

#[test]
fn periodic_objects_are_run_backwards_and_the_rest_is_sent_to_the_search() {
    assert_eq!(json_of("run glider -g -40")["bounds"]["left"], -10);
    for arguments in ["run acorn -g -1", "run - -g -40"] {
        let outcome = lifelab(arguments, "x = 0, y = 0\n2o$2o3$5bo$6bo$4b3o!");
        assert!(
            outcome.code == 1 && outcome.messages.contains("search parent"),
            "{}",
            outcome.messages
        );
    }
}

#[test]
fn identify_gives_the_range_of_rules_and_a_circuits_period() {
    let glider = json_of("identify glider");
    assert_eq!(
        [&glider["min_rule"], &glider["max_rule"]],
        ["B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"]
    );
    let clock = lifelab("identify -", "x = 0, y = 0, rule = WireWorld\n.BA$C2.9C$.2C!");
    assert!(
        clock.output.starts_with("settles after") && clock.output.contains("period 6"),
        "{}",
        clock.output
    );
}

#[test]
fn catagolues_soups_are_tallied_by_their_seeds_and_laid_out_as_stamps() {
    let folder = tempfile::tempdir().unwrap();
    let outcome = lifelab_in(
        folder.path(),
        "census hashsoup:anchors_ --seed 90 --soups 10 -o stamps.rle --json",
        "",
    );
    let tally: Value = serde_json::from_str(&outcome.output).unwrap();
    let objects = tally["objects"].as_array().unwrap();
    let ship = objects.iter().find(|it| it["apgcode"] == "xq4_6frc").unwrap();
    assert_eq!(
        [&ship["seed"], &ship["period"], &ship["speed"]],
        [&json!("anchors_94"), &json!(4), &json!("c/2 orthogonal")]
    );
    let stamps: Value =
        serde_json::from_str(&lifelab_in(folder.path(), "census stamps.rle --json", "").output)
            .unwrap();
    assert_eq!(
        (&stamps["lifespan"], stamps["objects"].as_array().unwrap().len()),
        (&json!(0), objects.len())
    );
    assert_eq!(json_of("info hashsoup:x --symmetry D4_+2")["bounds"]["width"], 32);
}

#[test]
fn many_patterns_give_a_row_each_and_take_names_from_the_configured_folders() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("lifelab/mine")).unwrap();
    fs::write(folder.path().join("lifelab/config.toml"), "folders = [\"mine\"]").unwrap();
    fs::write(folder.path().join("lifelab/mine/a.rle"), "#N Two blinkers\nx = 0, y = 0\n3o9b3o!")
        .unwrap();
    fs::write(
        folder.path().join("two.rle"),
        "x = 0, y = 0\no11bo$o11bo$o11bo!\n#N B\nx = 0, y = 0\n2o$2o!",
    )
    .unwrap();
    let outcome = lifelab_in(folder.path(), "identify two.rle missing.rle glider --all --json", "");
    let rows: Vec<Value> =
        outcome.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|it| it["source"].as_str().unwrap())),
        ["two.rle:1", "two.rle:4", "missing.rle", "glider"]
    );
    assert!(outcome.code == 1 && rows[2]["error"].is_string() && rows[1]["name"] == "block");
    assert!(cfg!(windows) || rows[0]["name"] == "Two blinkers", "{}", rows[0]);
}

#[test]
fn collisions_are_kept_by_what_they_yield() {
    for (objects, wanted) in [("glider glider", "pond"), ("glider block block", "tub")] {
        let found = json_of(&format!("collide {objects} --yields {wanted}"));
        assert!(!found.as_array().unwrap().is_empty());
        for collision in found.as_array().unwrap() {
            assert!(
                lifelab("census -", collision["rle"].as_str().unwrap())
                    .output
                    .contains(&format!(" 1  {wanted}  "))
            );
        }
    }
}

#[test]
fn a_search_finds_or_proves_that_there_is_none() {
    let ship = json_of("search ship --period 4 --shift -1,1 --size 4x4");
    assert!(lifelab("identify -", ship["rle"].as_str().unwrap()).output.starts_with("glider"));
    assert_eq!(
        json_of("search oscillator --period 3 --size 4x4"),
        json!({"result": "none", "rle": null, "garden_of_eden": false})
    );
    assert_eq!(
        json_of("search oscillator --period 19 --size 30x30 --time 0.01")["result"],
        "unknown"
    );
    for (arguments, words) in [
        ("search parent eden", "Garden of Eden"),
        ("search still blinker --margin 0", "3x1"),
        ("search parent soup:999x999", "shrink"),
    ] {
        let outcome = lifelab(arguments, "");
        assert!(outcome.code == 1 && outcome.messages.contains(words), "{}", outcome.messages);
    }
}

#[test]
fn a_file_is_written_though_nobody_reads_the_table() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in ["run gosper -g 300 --every 1", "census soup:16x16 --seed 1 --soups 5"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = program(folder.path(), &format!("{arguments} -o out.rle"));
        assert!(command.stdout(writer).status().unwrap().success());
        fs::remove_file(folder.path().join("out.rle")).expect(arguments);
    }
}

#[test]
fn numbered_frames_never_replace_their_input() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(lifelab_in(folder.path(), "render glider -o in1.png", "").code, 0);
    let outcome = lifelab_in(folder.path(), "render in1.png -g 2 -o in%d.png", "");
    assert!(outcome.messages.contains("in1.png is the input"), "{}", outcome.messages);
}

#[test]
fn the_path_of_a_rule_file_means_that_very_file() {
    let folder = tempfile::tempdir().unwrap();
    let table = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    for name in ["Seeds", "A#B"] {
        fs::write(folder.path().join(format!("{name}.rule")), format!("@RULE {name}\n{table}"))
            .unwrap();
        let saved =
            lifelab_in(folder.path(), &format!("run - --rule ./{name}.rule"), "x = 1, y = 1\no!");
        assert!(lifelab("run -g 0", &saved.output).output.contains("\nB!"), "{}", saved.messages);
    }
}

#[test]
fn a_rule_of_colours_alone_leaves_its_pattern_readable() {
    let text = "x = 3, y = 1, rule = LifeHistory\n3A!\n@RULE LifeHistory\n@COLORS\n1 0 255 0\n";
    assert!(lifelab("run --json", text).output.contains(r#""population":3,"#));
}

#[test]
fn cells_are_placed_on_a_grid_by_their_frame() {
    let picture =
        format!("P1 20 20 {}1 1{} 1 1{}", "0 ".repeat(315), " 0".repeat(18), " 0".repeat(63));
    assert!(lifelab("run --edges wrap --json", &picture).output.contains("T20,20"));
    assert_eq!(json_of("run xs4_0000033 --rule B3/S23:T4,4")["population"], 4);
}

#[test]
fn a_rewound_grid_keeps_its_spacing() {
    assert_eq!(lifelab("run -g -1", "X X X\n").output, lifelab("run -g 1", "X X X\n").output);
}
