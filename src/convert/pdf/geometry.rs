//! Points and transformations. Lengths are in points, and `y` grows upwards.

use lopdf::{Dictionary, Document, Object};

use super::document::{lineage, numbers};

pub type Point = [f32; 2];

/// A transformation of the plane, as PDF writes it: where the two axes go, and where the origin goes.
#[derive(Clone, Copy)]
pub struct Matrix(pub [f32; 6]);

impl Matrix {
    pub const IDENTITY: Self = Self::shift([0.0, 0.0]);

    pub const fn shift([x, y]: Point) -> Self {
        Self([1.0, 0.0, 0.0, 1.0, x, y])
    }

    /// Where a step goes, which the origin does not affect.
    pub fn turn(self, [x, y]: Point) -> Point {
        [self.0[0] * x + self.0[2] * y, self.0[1] * x + self.0[3] * y]
    }

    pub fn apply(self, point: Point) -> Point {
        let [x, y] = self.turn(point);
        [x + self.0[4], y + self.0[5]]
    }

    /// This, and then `outer`.
    pub fn then(self, outer: Self) -> Self {
        let [x_axis, y_axis] = [outer.turn([self.0[0], self.0[1]]), outer.turn([self.0[2], self.0[3]])];
        let origin = outer.apply([self.0[4], self.0[5]]);
        Self([x_axis[0], x_axis[1], y_axis[0], y_axis[1], origin[0], origin[1]])
    }
}

/// A page as a viewer shows it: cropped, turned upright, and measured from its bottom left corner.
#[derive(Clone, Copy)]
pub struct View {
    pub matrix: Matrix,
    pub width: f32,
    pub height: f32,
}

impl View {
    pub fn of(document: &Document, page: &Dictionary) -> Self {
        const LETTER: [f32; 4] = [0.0, 0.0, 612.0, 792.0];
        let edges = |key: &[u8]| lineage(document, page).find_map(|node| numbers(document, node, key));
        let [x1, y1, x2, y2] = edges(b"CropBox").or_else(|| edges(b"MediaBox")).unwrap_or(LETTER);
        let (width, height) = ((x2 - x1).abs(), (y2 - y1).abs());
        let degrees =
            lineage(document, page).find_map(|node| node.get_deref(b"Rotate", document).and_then(Object::as_i64).ok());
        let (turn, width, height) = match degrees.unwrap_or(0).rem_euclid(360) {
            90 => ([0.0, -1.0, 1.0, 0.0, 0.0, width], height, width),
            180 => ([-1.0, 0.0, 0.0, -1.0, width, height], width, height),
            270 => ([0.0, 1.0, -1.0, 0.0, height, 0.0], height, width),
            _ => (Matrix::IDENTITY.0, width, height),
        };
        Self { matrix: Matrix::shift([-x1.min(x2), -y1.min(y2)]).then(Matrix(turn)), width, height }
    }

    /// Whether a point is on the page, or within `slack` of it.
    pub fn shows(self, [x, y]: Point, slack: f32) -> bool {
        (-slack..self.width + slack).contains(&x) && (-slack..self.height + slack).contains(&y)
    }
}
