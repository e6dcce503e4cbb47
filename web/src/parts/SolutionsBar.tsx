import type { Solutions } from "../python/protocol";
import { solutions } from "../state/files";
import { run, standing } from "../state/repl";

const CHOICES = { auto: "on until I write mine", off: "off", on: "on" };
const OWNERS = { yours: "Yours", ours: "Built in", unwritten: "To write", missing: "Not defined" };

/** Says whose procedures the REPL has. */
export function SolutionsBar() {
  const owners = Object.entries(standing.value?.owners ?? {});
  return (
    <div class="solutions">
      <label>
        Built-in solutions:
        <select
          value={solutions.value}
          onChange={({ currentTarget }) => {
            solutions.value = currentTarget.value as Solutions;
            run("define");
          }}
        >
          {Object.entries(CHOICES).map(([value, title]) => (
            <option key={value} value={value}>
              {value === "auto" && standing.value?.oursAreOn === false && solutions.value === value
                ? "off, since I write mine"
                : title}
            </option>
          ))}
        </select>
      </label>
      <ul aria-label="Whose procedures are in use">
        {Object.entries(OWNERS).map(([owner, title]) => {
          const names = owners.filter((entry) => entry[1] === owner).map(([name]) => name);
          return (
            names.length > 0 && (
              <li key={owner} class={owner}>
                <b>{title}:</b>
                {names.flatMap((name, index) => [
                  index ? ", " : " ",
                  <span key={name}>{name}</span>,
                ])}
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}
