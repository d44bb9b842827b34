'use strict'
// The JSON Schemas of the tools' parameters. They ride on every model request, so descriptions are short.

/** @type {(type: string) => (description?: string) => object} */
const typed = (type) => (description) => (description ? { type, description } : { type })
const string = typed('string')
const number = typed('number')

module.exports = { number, page: number('Page of a long result'), string }
