//! Whatever the events, the figures hang together, a stored head folds on as the live one does, and the log reader
//! agrees. Every six bytes make one event.
#![no_main]

use std::borrow::Cow;
use std::io::Cursor;

use dsh_token_native::error::log::{Damage, LogError};
use dsh_token_native::session::{self, Bill, Call, read_log};
use dsh_token_native::thinking::{Content, Estimator, Event, Head, Kind, Message, Text, Thinking};
use dsh_token_native::{Control, Error};
use serde_json::{Value as Json, json};

const TYPES: [&str; 5] = ["turn/start", "turn/end", "step/end", "assistant/message", "assistant/message"];

/// A message's blocks, as JavaScript would pass them.
struct Live {
    thought: String,
    text: String,
    arguments: String,
}

impl Content for Live {
    fn has_reasoning(&self) -> bool {
        true
    }

    fn reasoning(&self) -> impl Text {
        Cow::from(&self.thought)
    }

    fn reply(&self) -> impl Text {
        Cow::from(&self.text)
    }

    fn calls(&self) -> impl Iterator<Item = Call<'_>> {
        [Call { name: "read".into(), arguments: Cow::from(&self.arguments) }].into_iter()
    }
}

fn count(byte: u8) -> Json {
    let odd = [json!(null), json!(-1), json!(0.5), json!("7"), json!(u32::MAX), json!(1e300), json!([]), json!(0)];
    odd.get(usize::from(byte)).cloned().unwrap_or(json!(byte))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let estimator = if input.len().is_multiple_of(2) { Estimator::Calibrated } else { Estimator::Classic };
    let (mut head, mut rows) = (Head::new(3, estimator), Vec::new());
    let mut log = json!({ "type": "session", "version": 0, "seedLength": 3 }).to_string();
    let number = |byte| count(byte).as_f64().unwrap_or(f64::NAN);
    for (seq, &[kind, turn, output, reasoning, thought, text]) in (0..200).zip(input.as_chunks().0) {
        let prose = |length: u8| "a\"山я🦉".repeat(usize::from(length / 4));
        let arguments = if text % 2 == 0 { json!({ "path": prose(text) }).to_string() } else { prose(text) };
        let live = Live { thought: prose(thought), text: prose(text), arguments };
        let (name, model, turn) = (TYPES[usize::from(kind % 5)], (kind / 4 % 4).to_string(), u64::from(turn / 2));
        let line = json!({ "type": name, "seq": seq, "data": {
            "turn": turn, "step": count(kind / 16),
            "message": { "source": { "model": model }, "content": [
                { "type": "reasoning", "text": live.thought },
                { "type": "text", "text": live.text },
                { "type": "tool-call", "name": "read", "arguments": live.arguments },
            ] },
            "usage": { "inputTokens": count(text), "outputTokens": count(output), "reasoningTokens": count(reasoning) },
        } });
        log += &format!("\n{line}");

        let bill = Bill::new([number(text), 0.0, 0.0, number(output), number(reasoning)]);
        let step = session::count(number(kind / 16));
        let kind =
            Kind::of_mark(name).unwrap_or_else(|| Kind::Message(Message::new(Some(model), bill, &live, estimator)));
        head.step(Event { seq: Some(seq), turn, step, kind }, |row| rows.push(row));
        head = Head::restore(&head.store().unwrap()).unwrap();
    }
    assert!(head.clone().agrees_with(rows.clone()));
    let view = head.view(rows);
    assert!(view.is_consistent());
    let mut from_log = Thinking::new(estimator);
    match read_log(Cursor::new(log), "log", &mut from_log, Control::unwatched()) {
        Ok(_) => assert_eq!(view, from_log.view()),
        // The live fold may not fail, so it takes for 0 what the log reader refuses.
        Err(error) => assert!(matches!(error, Error::Log(LogError::Damaged { damage: Damage::BadNumber, .. }))),
    }
    // A damaged checkpoint is refused or harmless.
    Head::restore(&String::from_utf8_lossy(input)).map(|head| head.agrees_with(Vec::new()));
});
