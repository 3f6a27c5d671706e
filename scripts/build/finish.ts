// The last step of the build: what the bundler does not make.
import { writeDeclarations } from './declarations'
import { writeNotices } from './notices'
import { copySample } from './sample'

copySample()
writeDeclarations()
writeNotices()
