//! The head as the text that a state holds.
//!
//! Every step of the live fold reads and writes it, so it is postcard's compact binary, in Base64. As JSON, that took
//! longer than all the rest of a step.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;
use serde_json::Value;

use super::Head;
use crate::{Error, Result};

/// Reads the JSON head that programs stored with release 0.1.0. Its fold was classic, and did not note which figures
/// were estimated: any model's thinking may have been, if the session's was.
fn from_json(json: &str) -> Option<Head> {
    let set = |owner: &mut Value, key: &str, value: Value| {
        owner.as_object_mut().map(|fields| fields.insert(key.into(), value));
    };
    let mut head: Value = serde_json::from_str(json).ok()?;
    let any_estimated = head.pointer("/totals/folded")? != 0;
    set(&mut head, "estimator", "classic".into());
    set(head.get_mut("totals")?, "outputEstimated", false.into());
    for model in head.get_mut("models")?.as_array_mut()? {
        set(model, "thinkingEstimated", (any_estimated && model["thinking"] != 0).into());
        set(model, "outputEstimated", false.into());
    }
    let shares = head.pointer("/open/shares").and_then(Value::as_array).map_or(0, Vec::len);
    for holder in (0..shares).map(|index| format!("shares/{index}")).chain(["last".into()]) {
        if let Some(spend) = head.pointer_mut(&format!("/open/{holder}/spend")) {
            set(spend, "output_estimated", false.into());
        }
    }
    serde_json::from_value(head).ok()
}

impl Head {
    /// The text to store.
    pub fn store(&self) -> Result<String> {
        Ok(BASE64.encode(postcard::to_vec(self).map_err(Error::internal)?))
    }

    /// Reads what [`Self::store`] gave, in this release or an earlier one.
    pub fn restore(text: &str) -> Option<Self> {
        let head =
            if text.starts_with('{') { from_json(text) } else { postcard::from_bytes(&BASE64.decode(text).ok()?).ok() };
        head.filter(Self::is_in_range)
    }
}
