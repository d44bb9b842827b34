'use strict'
// The wording of documents that could not be turned into text. The figures are those of src/convert/limits.rs.

const en = {
  reasons: {
    scanned: 'a scanned PDF: its pages hold only pictures of text (run OCR on it first)',
    encrypted: 'encrypted (save a copy without the password or DRM)',
    damaged: 'damaged: the document is cut short, corrupt, or older than Office 97',
    empty: 'empty: the document holds no text',
    misnamed: 'misnamed: it is not the kind of file that its name says (give it the right extension)',
    'unpacks-too-large': 'unpacks past the limits on a document, such as 128 MiB of data or 32 MiB of text (split it)',
    'too-complex':
      'past the limits on a document, such as 10,000 pages, 600,000 elements or 4 million cells (split it)',
    'too-many-documents': 'past the limit of 200 documents in one walk (name it, or its folder)',
  },
}

/** @type {typeof en} */
const zh = {
  reasons: {
    scanned: '扫描版 PDF: 页面只有文字的图像（请先进行 OCR）',
    encrypted: '已加密（请另存一份不带密码或 DRM 的副本）',
    damaged: '已损坏: 文档不完整、内容有误，或早于 Office 97',
    empty: '空文档: 其中没有文字',
    misnamed: '扩展名与内容不符（请改用正确的扩展名）',
    'unpacks-too-large': '解压后超过单个文档的上限，如数据 128 MiB、文本 32 MiB（请拆分文档）',
    'too-complex': '超过单个文档的上限，如 1 万页、60 万个元素、400 万个单元格（请拆分文档）',
    'too-many-documents': '超过单次遍历 200 个文档的上限（请直接指定该文件或其所在目录）',
  },
}

module.exports = { en, zh }
