//! The members that JavaScript writes in an object, and then gives to something else:
//!
//! ```js
//! Queue.prototype = { pop() {} }
//! Object.assign(Queue.prototype, { peek() {} })
//! Object.defineProperties(Queue.prototype, { size: { get() {} } })
//! Object.defineProperty(queue, 'size', { get() {} })
//! ```

use std::ops::Range;

use tree_sitter::Node;

use super::rules::{code_of, unquoted};

/// The arguments of `call`, if it calls `function`.
fn arguments_of<'a>(function: &str, call: Node<'a>, text: &str) -> Option<Node<'a>> {
    (code_of(call.child_by_field_name("function")?, text) == function).then(|| call.child_by_field_name("arguments"))?
}

/// The first argument of the call to `function` that `object` is passed to.
fn target_of<'a>(function: &str, object: Node<'a>, text: &str) -> Option<Node<'a>> {
    arguments_of(function, object.parent()?.parent()?, text)?.named_child(0)
}

fn has_accessor(descriptor: Node, text: &str) -> bool {
    let is_accessor =
        |member: Node| member.named_child(0).is_some_and(|key| matches!(code_of(key, text), "get" | "set"));
    descriptor.kind() == "object" && descriptor.named_children(&mut descriptor.walk()).any(is_accessor)
}

/// If `node` defines a property with a getter or a setter: what has that property, and where it is named.
pub fn property<'a>(node: Node<'a>, text: &str) -> Option<(Node<'a>, Range<usize>)> {
    let (target, key) = if node.kind() == "pair" {
        node.child_by_field_name("value").filter(|descriptor| has_accessor(*descriptor, text))?;
        (target_of("Object.defineProperties", node.parent()?, text)?, node.child_by_field_name("key")?)
    } else {
        let arguments = arguments_of("Object.defineProperty", node, text)?;
        arguments.named_child(2).filter(|descriptor| has_accessor(*descriptor, text))?;
        (arguments.named_child(0)?, arguments.named_child(1)?)
    };
    Some((target, if key.kind() == "string" { unquoted(key)? } else { key.byte_range() }))
}

/// The prototype that is given the object in which `member` stands.
fn prototype<'a>(member: Node<'a>, text: &str) -> Option<Node<'a>> {
    let is_member = matches!(member.kind(), "method_definition" | "pair");
    let object = is_member.then(|| member.parent())?.filter(|parent| parent.kind() == "object")?;
    let target = target_of("Object.assign", object, text).or_else(|| object.parent()?.child_by_field_name("left"));
    target.filter(|target| code_of(*target, text).ends_with(".prototype"))
}

/// Where the thing is named that a definition is given to.
pub fn owner(definition: Node, text: &str) -> Option<Range<usize>> {
    let owner = property(definition, text).map(|(owner, _)| owner).or_else(|| prototype(definition, text))?;
    matches!(owner.kind(), "identifier" | "member_expression").then(|| owner.byte_range())
}
