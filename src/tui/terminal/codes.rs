//! Escape codes with numbers in them, written without the cost of formatting.

pub(super) fn move_to(codes: &mut Vec<u8>, x: usize, y: usize) {
    sequence(codes, [y + 1, x + 1], b'H');
}

#[inline]
pub(super) fn sequence<const N: usize>(codes: &mut Vec<u8>, numbers: [usize; N], command: u8) {
    codes.extend(b"\x1b[");
    for (index, number) in numbers.into_iter().enumerate() {
        push_number(codes, number);
        codes.push(if index + 1 < N { b';' } else { command });
    }
}

#[inline]
pub(super) fn push_number(codes: &mut Vec<u8>, number: usize) {
    itoa::Buffer::new().format(number).bytes().for_each(|digit| codes.push(digit));
}
