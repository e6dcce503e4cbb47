interface Props<Value> {
  label: string;
  value: Value;
  options: (readonly [Value, string])[];
  choose(value: Value): void;
}

export function Choice<Value extends string | number>({
  label,
  value,
  options,
  choose,
}: Props<Value>) {
  return (
    <label class="field">
      <span>{label}</span>
      <select
        value={value}
        onChange={({ currentTarget }) => choose(options[currentTarget.selectedIndex]?.[0] ?? value)}
      >
        {options.map(([each, title]) => (
          <option key={each} value={each}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}
