// How the record of who was given which words and sentences survives.
import { isDeepStrictEqual } from 'node:util'
import { sentencesAfter } from '../../corpus/carry-over'
import { setting } from '../settings'
import type { Share } from '../shares'
import type { KindOfWork, TextChange } from './kind-of-work'

function followed(share: Share, { documents, losses }: TextChange): Share {
  if (share.unit === 'questions')
    return { ...share, items: [...new Set(share.items.map((id) => losses.get(id)?.successor ?? id))] }
  const own = new Set(share.items)
  const heirs = new Map<number, number[]>()
  for (const versions of documents)
    versions.old.sentenceIds.forEach((id, sentence) => {
      if (!own.has(id)) return
      heirs.set(
        id,
        sentencesAfter(versions, sentence).map((heir) => versions.next.sentenceIds[heir]),
      )
    })
  return { ...share, items: [...new Set(share.items.flatMap((id) => heirs.get(id) ?? id))] }
}

export const SHARES: KindOfWork = {
  whenWordsChange(project, change) {
    const { shares, ownShare } = project.settings
    const later = shares.map((share) => followed(share, change))
    if (!isDeepStrictEqual(later, shares)) project.write([setting('shares', later)])
    if (ownShare) project.write([setting('ownShare', followed(ownShare, change))])
  },

  inShare: (_project, share) => [setting('annotator', share.annotator), setting('ownShare', share)],

  /** Whoever worked in a share counts as having been given its words. */
  whenMerged(project, { theirs, nameFor }) {
    const { ownShare } = theirs.settings
    if (!ownShare) return
    const names = new Set(theirs.labels.filter(({ annotator }) => annotator).map(({ annotator }) => nameFor(annotator)))
    const shares = project.settings.shares.map((share) => {
      const otherNames = [...new Set([...(share.otherNames ?? []), ...names])].filter(
        (name) => name !== share.annotator,
      )
      return share.annotator === ownShare.annotator && otherNames.length > 0 ? { ...share, otherNames } : share
    })
    if (!isDeepStrictEqual(shares, project.settings.shares)) project.write([setting('shares', shares)])
  },
}
