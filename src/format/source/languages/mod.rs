//! One file of rules for each language.

mod c;
mod c_sharp;
mod components;
mod go;
mod java;
mod javascript;
mod kotlin;
mod macros;
mod members;
mod php;
mod python;
mod ruby;
mod rust;
mod shell;
mod swift;

use super::{Language, blanking, rules};
use crate::format::Format;
use crate::format::Kind::Source;

pub static FORMATS: &[&Format] = &[
    &rust::RUST,
    &python::PYTHON,
    &javascript::JAVASCRIPT,
    &javascript::TYPESCRIPT,
    &javascript::TSX,
    &components::VUE,
    &components::SVELTE,
    &go::GO,
    &java::JAVA,
    &c::C,
    &c::CPP,
    &c_sharp::C_SHARP,
    &ruby::RUBY,
    &php::PHP,
    &kotlin::KOTLIN,
    &swift::SWIFT,
    &shell::SHELL,
];
