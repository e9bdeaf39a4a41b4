//! `render`.

use std::fs;
use std::path::Path;

use crate::lifelab_in;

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
fn a_picture_can_be_cropped_captioned_and_an_svg() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "render gosper -g 30 --crop -1,3,4x4 --cell 10 --show-generation -o a.svg";
    assert_eq!(lifelab_in(folder.path(), arguments, "").code, 0);
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(svg.contains(r#"width="40" height="40""#) && svg.contains(">30</text>"), "{svg}");
    assert_eq!(svg.matches('M').count(), 4, "only the gun's block is in the crop: {svg}");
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
fn numbered_frames_never_replace_their_input() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(lifelab_in(folder.path(), "render glider -o in1.png", "").code, 0);
    let outcome = lifelab_in(folder.path(), "render in1.png -g 2 -o in%d.png", "");
    assert!(outcome.messages.contains("in1.png is the input"), "{}", outcome.messages);
}
