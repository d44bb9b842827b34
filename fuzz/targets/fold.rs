//! Whatever the events, the figures hang together, a stored head folds on as the live one does, and the log reader
//! agrees. Every six bytes make one event.
#![no_main]

use std::ffi::CStr;
use std::io::Cursor;

use dsh_token_native::Control;
use dsh_token_native::thinking::{Event, Head, Value, price_utf16, read_log};
use serde_json::{Value as Json, json};

struct Live<'a>(&'a Json);

impl Value for Live<'_> {
    fn get(&self, key: &CStr) -> Option<Self> {
        self.0.get(key.to_str().ok()?).filter(|value| !value.is_null()).map(Live)
    }

    fn is_object(&self) -> bool {
        self.0.is_object() || self.0.is_array()
    }

    fn items(&self) -> Option<impl Iterator<Item = Option<Self>>> {
        Some(self.0.as_array()?.iter().map(|item| Some(Live(item))))
    }

    fn number(&self) -> Option<f64> {
        self.0.as_f64()
    }

    fn string(&self) -> Option<String> {
        self.0.as_str().map(String::from)
    }

    fn price(&self) -> Option<u64> {
        Some(price_utf16(&self.0.as_str()?.encode_utf16().collect::<Vec<_>>()))
    }
}

fn count(byte: u8) -> Json {
    let odd = [json!(null), json!(-1), json!(0.5), json!("7"), json!(u32::MAX), json!(1e300), json!([]), json!(0)];
    odd.get(usize::from(byte)).cloned().unwrap_or(json!(byte))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (mut head, mut rows) = (Head::new(3), Vec::new());
    let mut log = json!({ "type": "session", "version": 0, "seedLength": 3 }).to_string();
    for (seq, &[kind, turn, output, reasoning, thought, text]) in input.as_chunks().0.iter().take(200).enumerate() {
        let block = |kind, length: u8| json!({ "type": kind, "text": "a\"山я🦉".repeat(usize::from(length / 4)) });
        let event = json!({ "type": Event::TYPES[usize::from(kind % 4).min(2)], "seq": seq, "data": {
            "turn": 1 + turn / 2, "step": count(kind / 16),
            "message": { "source": { "model": (kind / 4 % 4).to_string() }, "content": [block("reasoning", thought), block("text", text)] },
            "usage": { "inputTokens": count(text), "outputTokens": count(output), "reasoningTokens": count(reasoning) },
        } });
        head.step(Event::read(&Live(&event)).unwrap(), |row| rows.push(row));
        head = Head::restore(&serde_json::to_string(&head).unwrap()).unwrap();
        log += &format!("\n{event}");
    }
    assert!(head.clone().agrees_with(rows.clone()));
    let view = head.view(rows);
    assert!(view.is_consistent());
    assert_eq!(view, read_log(Cursor::new(log), "log", Control::unwatched()).unwrap().view);
    // A damaged checkpoint is refused or harmless.
    Head::restore(&String::from_utf8_lossy(input)).map(|head| head.agrees_with(Vec::new()));
});
