/** The kinds of phone that an empty page could take. */
export function Kinds({ kinds }: { kinds: { name: string; about: string }[] }) {
  return (
    <dl class="file-kinds">
      {kinds.map(({ name, about }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{about}</dd>
        </div>
      ))}
    </dl>
  );
}
