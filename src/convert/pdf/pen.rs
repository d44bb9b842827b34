//! Follows the point at which the next glyph goes, by the rules of section 9.4 of the PDF standard.

use super::composite::Script;
use super::geometry::{Matrix, Point};
use super::glyphs::{Code, Glyphs};
use super::tokens::numbers;

/// Space of up to this share of the type's size after each letter is letter-spacing. More than that parts words.
const MAX_LETTER_SPACING: f32 = 0.2;

/// How text is set.
#[derive(Clone, Copy)]
pub struct Style {
    pub size: f32,
    after_letter: f32,
    after_word: f32,
    stretch: f32,
    leading: f32,
    rise: f32,
}

impl Default for Style {
    fn default() -> Self {
        Self { size: 0.0, after_letter: 0.0, after_word: 0.0, stretch: 1.0, leading: 0.0, rise: 0.0 }
    }
}

/// A glyph on the page.
pub struct Placed<'a> {
    pub text: &'a str,
    pub origin: Point,
    /// The way that its line runs, as a step of length 1.
    pub direction: Point,
    pub width: f32,
    pub size: f32,
    pub font: &'a Glyphs,
}

pub struct Pen {
    line_start: Matrix,
    /// How far it has moved from there.
    moved: f32,
}

impl Default for Pen {
    fn default() -> Self {
        Self { line_start: Matrix::IDENTITY, moved: 0.0 }
    }
}

impl Pen {
    fn next_line(&mut self, step: Point) {
        *self = Self { line_start: Matrix::shift(step).then(self.line_start), moved: 0.0 };
    }

    /// Follows an instruction that moves the pen or changes the style.
    pub fn instruction(&mut self, operator: &[u8], operands: &[&[u8]], style: &mut Style) -> Option<()> {
        match operator {
            b"BT" => *self = Self::default(),
            b"Tm" => *self = Self { line_start: Matrix(numbers(operands)?), moved: 0.0 },
            b"Td" => self.next_line(numbers(operands)?),
            b"TD" => {
                let step = numbers(operands)?;
                style.leading = -step[1];
                self.next_line(step);
            }
            b"T*" | b"'" => self.next_line([0.0, -style.leading]),
            b"\"" => {
                self.next_line([0.0, -style.leading]);
                [style.after_word, style.after_letter] = numbers(operands)?;
            }
            b"TL" => [style.leading] = numbers(operands)?,
            b"Tc" => [style.after_letter] = numbers(operands)?,
            b"Tw" => [style.after_word] = numbers(operands)?,
            b"Ts" => [style.rise] = numbers(operands)?,
            b"Tz" => style.stretch = numbers::<1>(operands)?[0] / 100.0,
            _ => {}
        }
        Some(())
    }

    pub fn move_back(&mut self, thousandths: f32, script: Script, style: Style) {
        self.moved -= thousandths / 1000.0 * style.size * if script.is_vertical { -1.0 } else { style.stretch };
    }

    /// Moves over the glyphs of a string, and says where each goes. `matrix` leads to the page.
    pub fn write<'a>(
        &mut self,
        string: &[u8],
        script: Script,
        glyphs: &'a Glyphs,
        style: Style,
        matrix: Matrix,
    ) -> impl Iterator<Item = Placed<'a>> {
        let to_page = self.line_start.then(matrix);
        let (along, across) = if script.is_vertical { ([0.0, -1.0], [1.0, 0.0]) } else { ([1.0, 0.0], [0.0, 1.0]) };
        let length = |[x, y]: Point| (x * x + y * y).sqrt();
        let (start, step) = (to_page.apply([0.0, style.rise]), to_page.turn(along));
        let scale = length(step).copysign(style.size * style.stretch);
        let direction = step.map(|part| part / scale);
        let size = (length(to_page.turn(across)) * style.size * glyphs.scale).abs();
        let is_letter_spaced = (style.after_letter / style.size).abs() <= MAX_LETTER_SPACING * glyphs.scale;
        let letter_spacing = if is_letter_spaced { style.after_letter } else { 0.0 };
        script.codes(string).map(move |code| {
            let (text, width) = glyphs.get(code);
            let width = style.size * if script.is_vertical { 1.0 } else { width };
            let origin = [start[0] + step[0] * self.moved, start[1] + step[1] * self.moved];
            let after_word = if code == Code::Byte(b' ') { style.after_word } else { 0.0 };
            self.moved += (width + style.after_letter + after_word) * style.stretch;
            Placed {
                text,
                origin,
                direction,
                width: (width + letter_spacing) * style.stretch * scale,
                size,
                font: glyphs,
            }
        })
    }
}
