// What a user would see of an element in the page.
/* oxlint-disable no-undef -- The functions given to Playwright run in the page. */

/** Whether nothing covers the middle of the element, and it is in the window. */
export const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { left, top, width, height } = element.getBoundingClientRect()
    return element.contains(document.elementFromPoint(left + width / 2, top + height / 2))
  })

/** Whether the element is no wider than the window, and needs no sideways scrolling. */
export const fitsAcross = (locator) =>
  locator.evaluate((element) => {
    const { left, right } = element.getBoundingClientRect()
    return left >= 0 && right <= innerWidth && element.scrollWidth <= element.clientWidth
  })

/** The lowest contrast, as WCAG reckons it, of any text in the element against what lies behind that text. */
export const lowestContrast = (locator) =>
  locator.evaluate((root) => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })
    const luminanceAfter = (colours) => {
      for (const colour of colours) {
        canvas.fillStyle = colour
        canvas.fillRect(0, 0, 1, 1)
      }
      const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data]
        .map((byte) => byte / 255)
        .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
    const backgroundsOf = (element) =>
      element
        ? [...backgroundsOf(element.parentElement), getComputedStyle(element).backgroundColor]
        : [getComputedStyle(root).getPropertyValue('--dsw-alias-bg-base')]
    const hasText = (element) => [...element.childNodes].some((node) => node instanceof Text && node.data.trim())
    const contrasts = [...root.querySelectorAll('*')].filter(hasText).map((element) => {
      const both = [luminanceAfter(backgroundsOf(element)), luminanceAfter([getComputedStyle(element).color])]
      return (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05)
    })
    return Math.min(...contrasts)
  })
