// The values that options may take, for those who offer them.
export { MOST, parseSize } from '../experiments/design'
export { TAG_COLUMNS } from '../formats/format'
export { READ_FORMATS, WRITE_FORMATS } from '../formats/formats'
export { DECODINGS } from '../hmm/model'
export { METHODS } from '../hmm/run'
export { PACK_NAMES, PRESETS, TAG_SETS } from './built-in'
export { TAG_USES } from './importing'
export { dependencyPath, installedPath } from '../jobs/installation'
