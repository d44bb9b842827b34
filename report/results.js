'use strict'
// Every job's report, by the job's name.
const documents = require('./documents')
const { counted } = require('./lines')
const { overview } = require('./overview')

module.exports = { ...documents, counted, overview }
