import { useRef } from "preact/hooks";
import { add, chosen, fileName, files, fileText, remove, rename, starters } from "../state/files";
import { openFile, saveFile } from "../state/transfer";

function askName(): void {
  const name = prompt("A new name for this file:", fileName.value);
  if (name) rename(name);
}

export function FileBar() {
  const picker = useRef<HTMLInputElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  const name = fileName.value;
  const removal = Object.hasOwn(starters, name) ? "Reset" : "Delete";
  const actions = {
    New: () => add("untitled", ""),
    "Rename…": askName,
    [`${removal}…`]: () => confirm(`${removal} ${name}? Your work in it will be lost.`) && remove(),
  };
  return (
    <div class="bar">
      <select
        class="file-name"
        aria-label="File"
        value={name}
        onChange={({ currentTarget }) => {
          chosen.value = currentTarget.value;
        }}
      >
        {Object.keys(files.value).map((each) => (
          <option key={each} value={each}>
            {each}
          </option>
        ))}
      </select>
      <button type="button" class="quiet" onClick={() => picker.current?.click()}>
        Open
      </button>
      <button type="button" class="quiet" onClick={() => saveFile(name, fileText.value)}>
        Save
      </button>
      <button type="button" class="quiet" popovertarget="file-menu">
        More
      </button>
      <div id="file-menu" class="menu" popover="auto" ref={menu}>
        {Object.entries(actions).map(([title, action]) => (
          <button
            key={title}
            type="button"
            class="quiet"
            onClick={() => {
              menu.current?.hidePopover();
              action();
            }}
          >
            {title}
          </button>
        ))}
      </div>
      <input
        type="file"
        hidden
        multiple
        ref={picker}
        onChange={async ({ currentTarget }) => {
          for (const file of currentTarget.files ?? []) await openFile(file);
          currentTarget.value = "";
        }}
      />
    </div>
  );
}
