import{cheerBar as w}from"./board.js";import{showChannel as u}from"./pages-embed.js";import{fullUrl as b}from"./main.js";import{keepAwake as g}from"./pages-game.js";import{copy as y}from"./main.js";import{h as p}from"./main.js";import{button as C,html as U,link as t,namedChoices as V,render as j,select as k,when as A}from"./main.js";import{navigate as P,remember as R,setTitle as S}from"./main.js";import{loadStyle as T}from"./main.js";import{getVariants as x}from"./main.js";async function I({root:s,path:d,signal:i}){S("TV");let[h]=await Promise.all([x(),T("tv")]),o=d[1],r=new URLSearchParams(location.search).get("variant")??"",a=e=>`/tv${o?`/${encodeURIComponent(o)}`:""}${e&&`?variant=${encodeURIComponent(e)}`}`,[c,n]=[p("div"),p("div","tv-bar")],f=V(Object.values(h)),v=k("variant",[["","All games"],...f],r,e=>{P(a(e)),R({choosing:!0})}),$=`<iframe src="${b(`/embed${a(r)}`)}" title="Napoleon TV" width="960" height="600"></iframe>`,l=null;function m(){let e=l;j(U`${e&&w(e,m)}
        <div class="actions">
          <label class="field"><span class="unseen">Variant</span>${v}</label>
          ${A(e,()=>t(`/game/${e?.id}`,"Open game"))}
          ${o?t("/tv","All players"):e&&t(`/tv/${e.view.player.id}`,"Follow player")}
          ${t(`/projector${a(r)}`,"Projector","not-on-phones")}
          ${C("Embed",()=>y($,"embed code"),{class:"not-on-phones"})}
        </div>`,n)}await u(c,o,i,{cheers:!0,changed:e=>(l=e,m())}),s.className="tv",s.append(c,n),g(i),history.state?.choosing&&n.querySelector("select")?.focus()}export{I as show};
