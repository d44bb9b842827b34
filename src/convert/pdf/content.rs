//! Runs a page's instructions, and those of the forms that it draws.
//!
//! Only text and straight lines are followed. Colours, clipping and rendering modes are not, so the invisible text that
//! OCR lays over a scan is read like any other.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use lopdf::{Dictionary, Document, Object, ObjectId, Stream};

use super::document::{array, dictionary, lineage, numbers, text_string, unpack, unpack_or_empty};
use super::fonts::{Font, Fonts, Wanted};
use super::geometry::{Matrix, Point, View};
use super::pen::{Pen, Style};
use super::rules::Rules;
use super::tokens::{self, Tokens};
use super::words::Words;
use crate::convert::keep_going;
use crate::convert::limits::{
    Allowance, PAGE_GLYPHS, PAGE_TEXT_BYTES, PDF_DEPTH, PDF_GLYPHS, PDF_STEPS, PDF_STREAM_BYTES, TITLE_BYTES,
};
use crate::{Control, Reason};

/// Runs the pages of one document. Threads may share it.
pub struct Reader<'a> {
    document: &'a Document,
    /// Until they are learnt, a run only notes the glyphs that are wanted.
    fonts: &'a Fonts<'a>,
    control: &'a Control,
    unpacked_bytes: Allowance,
    glyphs: Allowance,
    steps: Allowance,
    /// Forms that were found to write no text, such as a logo or the dot of a scatter plot.
    textless_forms: Mutex<HashSet<ObjectId>>,
}

/// What a page has drawn.
pub struct Drawing<'a> {
    pub view: View,
    pub wanted: Wanted<'a>,
    pub words: Words,
    pub rules: Rules,
    /// Whether it shows anything that a person might read: glyphs, pictures or curves.
    pub is_marked: bool,
}

/// What `q` saves and `Q` restores.
#[derive(Clone, Copy)]
struct State<'a> {
    matrix: Matrix,
    style: Style,
    font: Option<Font<'a>>,
}

/// One page while it runs.
struct Run<'a, 'r> {
    reader: &'r Reader<'a>,
    drawing: Drawing<'a>,
    state: State<'a>,
    saved: Vec<State<'a>>,
    pen: Pen,
    glyphs: usize,
    /// Where names are looked up, the last first: the page's resources, and then each open form's.
    resources: Vec<&'a Dictionary>,
    open_forms: Vec<ObjectId>,
}

/// The streams that draw a page. A missing one means that the file was cut short.
fn content_streams<'a>(document: &'a Document, page: &'a Dictionary) -> Result<Vec<&'a Stream>, Reason> {
    let Ok(contents) = page.get(b"Contents") else { return Ok(Vec::new()) };
    let follow = |object| document.dereference(object).map(|(_, object)| object).map_err(|_| Reason::Damaged);
    let parts = follow(contents)?.as_array().map_or(std::slice::from_ref(contents), Vec::as_slice);
    parts.iter().filter_map(|part| follow(part).map(|part| part.as_stream().ok()).transpose()).collect()
}

/// The form that shows what was typed into a field or onto the page, and where it goes.
fn look_of<'a>(document: &'a Document, annotation: &'a Object) -> Option<(&'a Object, Point)> {
    /// The flags of an annotation that is not shown.
    const HIDDEN: i64 = 0b10_0010;
    let annotation = document.dereference(annotation).ok()?.1.as_dict().ok()?;
    let look = dictionary(document, annotation, b"AP")?.get(b"N").ok()?;
    let form = document.dereference(look).ok()?.1.as_stream().ok()?;
    let (place, own) = (numbers::<4>(document, annotation, b"Rect")?, numbers::<4>(document, &form.dict, b"BBox")?);
    let is_shown = annotation.get(b"F").and_then(Object::as_i64).unwrap_or(0) & HIDDEN == 0;
    is_shown.then_some((look, [place[0].min(place[2]) - own[0], place[1].min(place[3]) - own[1]]))
}

impl<'a> Reader<'a> {
    pub fn new(document: &'a Document, fonts: &'a Fonts<'a>, control: &'a Control) -> Self {
        Self {
            document,
            fonts,
            control,
            unpacked_bytes: Allowance::of_unpacked_bytes(),
            glyphs: Allowance::new(PDF_GLYPHS, Reason::UnpacksTooLarge),
            steps: Allowance::new(PDF_STEPS, Reason::TooComplex),
            textless_forms: Mutex::default(),
        }
    }

    fn textless_forms(&self) -> MutexGuard<'_, HashSet<ObjectId>> {
        self.textless_forms.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn read(&self, id: ObjectId) -> Result<Drawing<'a>, Reason> {
        let document = self.document;
        let page = document.get_dictionary(id).map_err(|_| Reason::Damaged)?;
        let mut content = Vec::new();
        for stream in content_streams(document, page)? {
            content.append(&mut unpack(stream, &self.unpacked_bytes)?);
            content.push(b'\n');
            if content.len() > PDF_STREAM_BYTES {
                return Err(Reason::UnpacksTooLarge);
            }
        }
        let view = View::of(document, page);
        let first_state = State { matrix: view.matrix, style: Style::default(), font: None };
        let mut run = Run {
            reader: self,
            drawing: Drawing {
                view,
                wanted: Wanted::default(),
                words: Words::default(),
                rules: Rules::default(),
                is_marked: false,
            },
            state: first_state,
            saved: Vec::new(),
            pen: Pen::default(),
            glyphs: 0,
            resources: lineage(document, page).filter_map(|node| dictionary(document, node, b"Resources")).collect(),
            open_forms: Vec::new(),
        };
        run.resources.reverse();
        run.content(&content)?;
        run.state = first_state;
        let annotations = array(document, page, b"Annots");
        self.steps.spend(annotations.len())?;
        for (look, corner) in annotations.iter().filter_map(|annotation| look_of(document, annotation)) {
            run.draw(look, corner)?;
        }
        self.glyphs.spend(run.glyphs)?;
        run.drawing.is_marked |= run.glyphs > 0;
        Ok(run.drawing)
    }
}

impl<'a> Run<'a, '_> {
    /// The resource of a `kind`, such as `Font`, that a token names.
    fn resource(&self, kind: &[u8], token: &[u8]) -> Option<&'a Object> {
        let name = tokens::name(token);
        self.resources
            .iter()
            .rev()
            .find_map(|resources| dictionary(self.reader.document, resources, kind)?.get(&name).ok())
    }

    /// Draws a form or a picture, moved to `corner`.
    fn draw(&mut self, object: &'a Object, corner: Point) -> Result<(), Reason> {
        let Reader { document, unpacked_bytes, .. } = self.reader;
        // Pictures lost their data when the file was opened.
        let Ok((Some(id), Object::Stream(form))) = document.dereference(object) else {
            self.drawing.is_marked = true;
            return Ok(());
        };
        if self.open_forms.contains(&id) || self.reader.textless_forms().contains(&id) {
            return Ok(());
        }
        if self.open_forms.len() == PDF_DEPTH {
            return Err(Reason::TooComplex);
        }
        let (state, saved, resources) = (self.state, std::mem::take(&mut self.saved), self.resources.len());
        let (glyphs, rules) = (self.glyphs, self.drawing.rules.count());
        let own_matrix = numbers(document, &form.dict, b"Matrix").map_or(Matrix::IDENTITY, Matrix);
        self.state.matrix = own_matrix.then(Matrix::shift(corner)).then(state.matrix);
        self.resources.extend(dictionary(document, &form.dict, b"Resources"));
        self.open_forms.push(id);
        self.content(&unpack_or_empty(form, unpacked_bytes)?)?;
        self.open_forms.pop();
        self.resources.truncate(resources);
        (self.state, self.saved) = (state, saved);
        if self.glyphs == glyphs {
            // Other pages will pass over this form, and which page met it first must make no difference.
            self.drawing.rules.truncate(rules);
            self.reader.textless_forms().insert(id);
        }
        Ok(())
    }

    /// Shows the strings among `operands`. A number between them moves the pen.
    fn show(&mut self, operands: &[&[u8]]) -> Result<(), Reason> {
        let State { matrix, style, font: Some(font) } = self.state else { return Ok(()) };
        let Drawing { view, wanted, words, .. } = &mut self.drawing;
        for token in operands {
            if let Some(string) = tokens::string(token) {
                self.glyphs += font.script.codes(&string).count();
                if self.glyphs > PAGE_GLYPHS || words.text_bytes() > PAGE_TEXT_BYTES {
                    return Err(Reason::TooComplex);
                }
                match font.glyphs {
                    None => wanted.add(font, &string),
                    Some(glyphs) => {
                        for placed in self.pen.write(&string, font.script, glyphs, style, matrix) {
                            words.add(&placed, view.shows(placed.origin, placed.size));
                        }
                    }
                }
            } else if let Some(thousandths) = font.glyphs.and_then(|_| tokens::number(token)) {
                self.pen.move_back(thousandths, font.script, style);
            }
        }
        Ok(())
    }

    fn instruction(&mut self, operator: &[u8], operands: &[&[u8]]) -> Result<(), Reason> {
        match (operator, operands) {
            (b"Tj" | b"TJ", _) => self.show(operands)?,
            (b"'" | b"\"", [spacings @ .., string]) => {
                self.pen.instruction(operator, spacings, &mut self.state.style);
                self.show(&[string])?;
            }
            (b"Tf", [.., name, size]) => {
                self.state.font = Some(self.reader.fonts.choose(self.resource(b"Font", name))?);
                self.state.style.size = tokens::number(size).unwrap_or(0.0);
            }
            (b"Do", [.., name]) => {
                self.resource(b"XObject", name).map_or(Ok(()), |object| self.draw(object, [0.0; 2]))?;
            }
            (b"BI" | b"c", _) if !self.drawing.is_marked => self.drawing.is_marked = true,
            (b"q", _) if self.saved.len() < PAGE_GLYPHS / PDF_DEPTH => self.saved.push(self.state),
            (b"Q", _) => self.state = self.saved.pop().unwrap_or(self.state),
            // The rest only say where things go, which the first run has no use for.
            _ if !self.reader.fonts.are_learnt() => {}
            (b"cm", _) => {
                self.state.matrix = tokens::numbers(operands).map_or(Matrix::IDENTITY, Matrix).then(self.state.matrix);
            }
            (b"BMC" | b"BDC", _) => {
                let given =
                    operands.windows(2).find(|pair| pair[0] == b"/ActualText").and_then(|pair| tokens::string(pair[1]));
                self.drawing
                    .words
                    .open_span(given.filter(|text| text.len() <= TITLE_BYTES).map(|text| text_string(&text)));
            }
            (b"EMC", _) => self.drawing.words.close_span(),
            ([b'T', _] | b"BT", _) => {
                self.pen.instruction(operator, operands, &mut self.state.style);
            }
            _ => self.drawing.rules.instruction(operator, operands, self.state.matrix).unwrap_or_default(),
        }
        Ok(())
    }

    fn content(&mut self, content: &[u8]) -> Result<(), Reason> {
        /// Tokens between two looks at the limit and at an abort.
        const STRIDE: usize = 1 << 12;
        let (mut operands, mut steps) = (Vec::new(), 0);
        for token in Tokens(content) {
            steps += 1;
            if steps == STRIDE {
                self.reader.steps.spend(std::mem::take(&mut steps))?;
                keep_going(self.reader.control)?;
            }
            if tokens::is_operator(token) {
                self.instruction(token, &operands)?;
                operands.clear();
            } else if operands.len() < 2 * PAGE_GLYPHS {
                operands.push(token);
            }
        }
        self.reader.steps.spend(steps)?;
        keep_going(self.reader.control)
    }
}
