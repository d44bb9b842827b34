// A path that is too long for its place loses its folders first, so that the file's own name stays.

export function PathName({ path }: { path: string }) {
  const [, folders, name] = /^([^]*[/\\](?!$))?([^]*)$/.exec(path) ?? []
  return (
    <bdi className="tn-path">
      <span>{folders}</span>
      <span>{name}</span>
    </bdi>
  )
}
