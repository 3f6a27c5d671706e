// Fonts that draw other signs than those which a file stores.
import { codePoint } from 'dingbat-to-unicode'
import type { RunningText } from './running-text'

/** Fonts from before Unicode, which draw their script on the codes of other letters. */
const LEGACY_FONTS = new RegExp(
  [
    // South Asia
    'kruti|devlys|chanakya|shusha|shivaji|^aps-|^akruti(?!.*ot)|^shree[- ]?(?:dev|guj|ban|tam|tel|kan|mal|ori|pun|lipi)',
    '^(?:dv|dvb|dvbw|sd|gj|bn|as|or|pn|tm|tl|kn|ml)w?-tt|^preeti|^kantipur|^sagarmatha|fontasy|pcs nepali',
    '[^o]mj$|^bijoy|^boishakhi|^bamini|^vanavil|^senthamil|^(?:tsc|tab|tam)[-_]|^nudi|^brh |^priyaanka|^lmg-|^terafont',
    '^gopika|^saumil|anmol ?lipi|gurbani|^asees|^satluj|^fm[- ]?(?:abhaya|malithi|bindumathi)|^dl-|^kaputa|^xdvng',
    '^himal[bi]|^kiran$|^agra$|^mylai|^amudham|^tharmini|^kalaham|^amr ?lipi|^dr ?chatrik|^sanskrit ?(?:98|99)',
    // Further east
    String.raw`^tibetanmachine|^zawgyi|^win ?(?:innwa|researcher)|^limon|^\.vn|^vni-`,
    // Phonetics, Greek and Hebrew
    '^sil ?(?:doulos|sophia|manuscript|galatia|ezra|ipa)|ipa ?93|^ipa[- ]?(?:phon|kiel|pan|sam|roman|times)|times ipa',
    '^bw(?:grk|heb)|^sp ?(?:ionic|tiberian)|^graeca(?: ?ii)?$',
  ].join('|'),
  'i',
)
/** Many of them have a later version in Unicode. */
const IN_UNICODE = /uni(?:code|\b)/i

/** Word may add F000 to the codes of such fonts. */
const FONT_CODE = /[!-\xFF\uF020-\uF0FF]/g

/** The signs that a font such as Symbol shows for these characters. What cannot be converted is noted in `text`. */
export function shownIn(font: string | undefined, characters: string, text: RunningText): string {
  if (!font || font.length > 100) return characters
  if (codePoint(font, 0x41))
    return characters.replace(FONT_CODE, (stored) => codePoint(font, stored.charCodeAt(0) % 256)?.string ?? stored)
  if (/[\p{L}\p{Co}]/u.test(characters) && LEGACY_FONTS.test(font) && !IN_UNICODE.test(font))
    text.note(
      `Text in the font "${font}" is stored as other letters than it shows, so its words are wrong here. Convert it to Unicode, and import it again.`,
    )
  return characters
}
