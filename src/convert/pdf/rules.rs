//! Collects the level and upright lines that a page draws, and finds the grids that they make.

use super::geometry::{Matrix, Point};
use super::tokens::numbers;
use crate::Reason;
use crate::convert::limits::{Allowance, PAGE_RULES};

/// Lines that come within this many points touch, or are the two sides of one thick line.
pub const TOUCHING: f32 = 2.5;

/// A level line at the height `at`, or an upright one at that distance from the left.
#[derive(Clone, Copy)]
pub struct Rule {
    pub is_level: bool,
    pub at: f32,
    pub from: f32,
    pub to: f32,
}

impl Rule {
    pub fn spans(self, position: f32) -> bool {
        (self.from - TOUCHING..=self.to + TOUCHING).contains(&position)
    }

    fn meets(self, other: Self) -> bool {
        self.is_level != other.is_level && self.spans(other.at) && other.spans(self.at)
    }
}

#[derive(Default)]
pub struct Rules {
    painted: Vec<Rule>,
    /// Those of the path that is being built.
    path: Vec<Rule>,
    point: Point,
    path_start: Point,
}

impl Rules {
    pub fn count(&self) -> usize {
        self.painted.len()
    }

    pub fn truncate(&mut self, count: usize) {
        self.painted.truncate(count);
    }

    fn line_to(&mut self, end: Point) {
        let start = std::mem::replace(&mut self.point, end);
        let is_level = (end[1] - start[1]).abs() < (end[0] - start[0]).abs();
        let (along, across) = if is_level { (0, 1) } else { (1, 0) };
        if (end[across] - start[across]).abs() < 1.0 && (end[along] - start[along]).abs() > TOUCHING {
            let (from, to) = (start[along].min(end[along]), start[along].max(end[along]));
            self.path.push(Rule { is_level, at: start[across], from, to });
        }
    }

    /// Follows an instruction that builds or paints a path.
    pub fn instruction(&mut self, operator: &[u8], operands: &[&[u8]], matrix: Matrix) -> Option<()> {
        match operator {
            b"S" | b"s" | b"f" | b"F" | b"f*" | b"B" | b"B*" | b"b" | b"b*" => self.painted.append(&mut self.path),
            b"n" => self.path.clear(),
            _ if self.painted.len() + self.path.len() >= PAGE_RULES => {}
            b"m" => (self.point, self.path_start) = [matrix.apply(numbers(operands)?); 2].into(),
            b"l" => self.line_to(matrix.apply(numbers(operands)?)),
            b"h" => self.line_to(self.path_start),
            b"c" | b"v" | b"y" => self.point = matrix.apply(numbers(operands)?),
            b"re" => {
                let [x, y, width, height] = numbers(operands)?;
                self.point = matrix.apply([x, y]);
                for corner in [[x + width, y], [x + width, y + height], [x, y + height], [x, y]] {
                    self.line_to(matrix.apply(corner));
                }
            }
            _ => {}
        }
        Some(())
    }

    /// The rules, with those that continue one another made one. A table's are often drawn cell by cell.
    fn joined(&self) -> Vec<Rule> {
        let mut rules = self.painted.clone();
        rules.sort_by(|one, other| one.is_level.cmp(&other.is_level).then(one.at.total_cmp(&other.at)));
        let mut joined: Vec<Rule> = Vec::new();
        for in_line in rules.chunk_by_mut(|one, next| one.is_level == next.is_level && next.at - one.at < TOUCHING) {
            let (at, first) = (in_line[0].at, joined.len());
            in_line.sort_by(|one, other| one.from.total_cmp(&other.from));
            for rule in in_line {
                match joined[first..].last_mut().filter(|last| last.spans(rule.from)) {
                    Some(last) => last.to = last.to.max(rule.to),
                    None => joined.push(Rule { at, ..*rule }),
                }
            }
        }
        joined
    }

    /// The sets of rules that meet one another, and are more than a box.
    pub fn grids(&self, comparisons: &Allowance) -> Result<Vec<Vec<Rule>>, Reason> {
        let (mut rest, mut grids) = (self.joined(), Vec::new());
        while let Some(first) = rest.pop() {
            let (mut grid, mut next) = (vec![first], 0);
            while let Some(&rule) = grid.get(next) {
                comparisons.spend(rest.len())?;
                grid.extend(rest.extract_if(.., |other| rule.meets(*other)));
                next += 1;
            }
            if grid.len() >= 4 {
                grids.push(grid);
            }
        }
        Ok(grids)
    }
}
