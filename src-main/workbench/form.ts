// Checks what the user has typed into a form, so that a message names the field as the window does.
import { z } from 'zod'
import { counted, formatCount } from '../wording'

const UNITS: Partial<Record<string, string>> = { string: 'character', array: 'item' }

function describeLimit(origin: string, limit: number): string {
  const unit = UNITS[origin]
  return unit ? counted(limit, unit) : formatCount(limit)
}

/** Used where the schema has no message of its own. */
const plainMessage: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'invalid_type' && issue.expected === 'int') return 'It must be a whole number.'
  if (issue.code === 'invalid_type' && issue.expected === 'number') return 'Type a number.'
  if (issue.code === 'too_big') return `The maximum is ${describeLimit(issue.origin, Number(issue.maximum))}.`
  if (issue.code !== 'too_small') return 'This value cannot be used here.'
  const limit = describeLimit(issue.origin, Number(issue.minimum))
  return issue.inclusive === false ? `It must be more than ${limit}.` : `The minimum is ${limit}.`
}

/** @param labels For a key at any depth of the schema, the label of its field. The outermost key with a label is used. */
export function formSchema<Schema extends z.ZodType>(
  schema: Schema,
  labels: Partial<Record<PropertyKey, string>>,
): z.ZodType<z.output<Schema>, z.input<Schema>> {
  return z.custom<z.input<Schema>>().transform((typed, context) => {
    const parsed = schema.safeParse(typed, { error: plainMessage })
    if (parsed.success) return parsed.data
    const [{ path, message }] = parsed.error.issues
    const label = path.map((key) => labels[key]).find(Boolean)
    // Only a program can get a value without a field wrong, and a programmer needs the key.
    context.addIssue(label ? `${label}: ${message}` : { code: 'custom', path, message })
    return z.NEVER
  })
}
