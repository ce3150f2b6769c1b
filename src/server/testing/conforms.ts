/** Where a value departs from one of our schemas. Unlike JSON Schema, it also reports fields that go undescribed. */
export function departures(value, schema, schemas, path = '$'): string[] {
  if (schema.$ref) return departures(value, schemas[schema.$ref.split('/').at(-1)], schemas, path)
  if (schema.oneOf) return schema.oneOf.some((one) => departures(value, one, schemas).length === 0) ? [] : [path]
  const types = value === null ? ['null'] : Array.isArray(value) ? ['array'] : [typeof value]
  if (Number.isInteger(value)) types.push('integer')
  if (![schema.type].flat().some((type) => types.includes(type))) return [`${path} is ${types[0]}`]
  if (schema.enum && !schema.enum.includes(value)) return [`${path} is ${value}`]
  if (schema.items) return value.flatMap((item, index) => departures(item, schema.items, schemas, `${path}[${index}]`))
  if (!schema.properties) return []
  return [
    ...schema.required.filter((name) => !(name in value)).map((name) => `${path}.${name} is missing`),
    ...Object.entries(value).flatMap(([name, field]) =>
      schema.properties[name]
        ? departures(field, schema.properties[name], schemas, `${path}.${name}`)
        : [`${path}.${name} is not described`],
    ),
  ]
}
