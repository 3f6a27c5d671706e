// The values that options may take, for those who offer them.
export { TAG_COLUMNS } from '../formats/format'
export { READ_FORMATS, WRITE_FORMATS } from '../formats/formats'
export { DECODINGS } from '../hmm/model'
export { METHODS } from '../hmm/run'
export { PACK_NAMES, TAG_SETS } from './built-in'
export { TAG_USES } from './importing'
export { GREATEST_SEED, MOST_ITERATIONS } from './training'
export { dependencyPath, installedPath } from '../jobs/installation'
